// The share of a fixed set of cases that a program answers rightly, which tells a slip from a
// blank.
#pragma once

#include <vector>

#include "judge/search/plan.h"
#include "judge/search/tester.h"

namespace tempter {

/// Short files with each answer equally often, the same for every seed. Where a problem has one
/// case to a file, they are its given tests, or else its first inputs.
std::vector<Test> marking_files(const Plan& plan);

/// From 0 to 1. Answers that come before a crash count. Nothing if there is no case.
std::optional<double> share_right(const Tester& tester, const std::vector<Test>& files);

}  // namespace tempter
