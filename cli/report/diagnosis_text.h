#pragma once

#include "problems/bone/diagnosis.h"

namespace tempter {

std::vector<std::string> diagnosis_text(const Diagnosis& diagnosis);

}  // namespace tempter
