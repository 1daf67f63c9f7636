#pragma once

#include <string>
#include <vector>

#include "judge/program.h"
#include "solvers/maze.h"

namespace tempter {

struct SourceLine {
  int number = 0;
  std::string text;
};

struct LineCoverage {
  int lines_of_code = 0;
  std::vector<SourceLine> unreached;
  /// Why the list is missing, or may be too long.
  std::string caveat;
};

/// Runs a gcov build of a C or C++ program on each of `inputs`.
LineCoverage measure_lines(const Program& program, const std::vector<Cases>& inputs);

}  // namespace tempter
