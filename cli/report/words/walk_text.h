#pragma once

#include "cli/report/words/cause_text.h"
#include "judge/maze/walk/evidence.h"

namespace tempter {

/// Evidence that is not the cause has no lines, and says where it was seen in its sentences.
CauseText walk_text(const WalkEvidence& evidence);

}  // namespace tempter
