// The time limit of a package that states none.
#pragma once

#include "judge/custom/given_tests.h"
#include "judge/custom/references.h"

namespace tempter::custom {

/// As the package format has it: the time of the slowest accepted solution on any test, times the
/// multiplier, and rounded up. A solution in a slow language sets the limit for such languages
/// only. The times are kept in the tool cache.
JudgeOptions with_derived_time_limit(JudgeOptions options, const Description& problem,
                                     const GivenTests& given, const References& references,
                                     int jobs);

}  // namespace tempter::custom
