// Local numbers of C and C++ that are declared without a value.
#pragma once

#include <set>
#include <string>

#include "judge/explain/outline/outline.h"

namespace tempter {

bool has_unset_variables(const Outline& outline);

/// Those whose first use in the text takes their value, each as "function name".
std::set<std::string> read_before_set(const Outline& outline);

}  // namespace tempter
