// What each stage, shrink pass, explainer and edit is worth.
#pragma once

#include "base/files.h"

namespace tempter {

/// Checks each wrong program of `folder`, and `planted` slips in its right ones. Each is checked
/// again without each technique that helped it; without any other, its report would be the same.
void measure_techniques(const fs::path& folder, int planted);

}  // namespace tempter
