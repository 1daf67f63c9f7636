// Chooses the cases of an exported test set.
#pragma once

#include <string>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

struct TestFile {
  /// Without an extension. Judges run files in the order of their names.
  std::string name;
  std::string purpose;
  Cases cases;
};

/// The search nodes that one file may cost the classic solution: a tenth of the time limit or so.
inline constexpr std::uint64_t kNodesForATestFile = 8'000'000;

/// The sample comes first, if it is within `max_side`. The same seed gives the same files.
std::vector<TestFile> select_tests(std::uint64_t seed, int max_side);

/// Appends a file, numbering its name.
void add_test(std::vector<TestFile>& files, std::string_view name, std::string purpose,
              Cases cases);

}  // namespace tempter
