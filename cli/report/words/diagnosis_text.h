#pragma once

#include "judge/maze/diagnosis.h"

namespace tempter {

std::vector<std::string> diagnosis_text(const Diagnosis& diagnosis);

}  // namespace tempter
