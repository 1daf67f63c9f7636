#pragma once

#include <string>
#include <vector>

#include "judge/run/program.h"

namespace tempter {

struct SourceLine {
  int number = 0;
  std::string text;
};

struct LineCoverage {
  int lines_of_code = 0;
  std::vector<SourceLine> unreached;

  enum class Obstacle : std::uint8_t { None, NoGcov, BuildFails, NoCounts, UnreadableListing };
  /// Why there is no list.
  Obstacle obstacle = Obstacle::None;
  /// Inputs that took too long to trace, so that the list may be too long.
  std::size_t unfinished_inputs = 0;
  std::size_t inputs = 0;
};

/// Runs a gcov build of a C or C++ program on each of `inputs`.
LineCoverage measure_lines(const Program& program, const std::vector<std::string>& inputs);

}  // namespace tempter
