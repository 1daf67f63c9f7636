#pragma once

#include "cli/report/words/cause_text.h"
#include "judge/maze/diagnosis.h"

namespace tempter {

std::vector<Sentence> diagnosis_text(const Diagnosis& diagnosis);

}  // namespace tempter
