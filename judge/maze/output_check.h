#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/search/problem.h"

namespace tempter {

/// One line for each answer.
std::string print_answers(const std::vector<bool>& answers);

/// By the real judge's rule: blanks at the end of a line and blank lines at the end
/// of the output are accepted, and any other difference in spacing alone is PE.
Comparison compare_output(std::string_view output, const std::vector<bool>& expected);

/// The YES and NO at the beginning of `output`, however they are spaced.
std::vector<bool> answers_in(std::string_view output);

}  // namespace tempter
