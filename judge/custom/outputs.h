// Whether an output is right: by its tokens, or by the problem's checker.
#pragma once

#include "judge/custom/tool.h"
#include "judge/search/problem.h"

namespace tempter::custom {

Comparison compare_tokens(std::string_view expected, std::string_view output,
                          const OutputRules& rules);

/// `checker` is an ICPC output validator, or null.
Comparison compare_outputs(std::string_view input, std::string_view expected,
                           std::string_view output, const OutputRules& rules, const Tool* checker);

/// The same, and the checker is asked even about the expected output itself.
Comparison ask_checker(const Tool& checker, std::string_view input, std::string_view expected,
                       std::string_view output, const OutputRules& rules);

}  // namespace tempter::custom
