// The names that contest sites and their tools give to tests.
#pragma once

#include <vector>

#include "base/files.h"

namespace tempter::custom {

struct TestFiles {
  fs::path input;
  /// Empty if there is none.
  fs::path answer;
};

/// The inputs among `files`, in their order: 1.in, in1.txt, input/1.txt, and 01 beside 01.a. Letter
/// case is ignored.
std::vector<TestFiles> tests_among(const std::vector<fs::path>& files);

}  // namespace tempter::custom
