// How often `check` names the line of a planted fault, and `fix` repairs it.
#pragma once

#include <cstdint>

#include "base/files.h"

namespace tempter {

struct RepairSample {
  /// Correct programs.
  fs::path folder;
  /// How many rejected programs to measure.
  int size = 0;
  std::uint64_t seed = 0;
  /// In each program, from 2 up to this many; or else just one.
  int most_slips = 1;
};

/// Prints a line for each program as it goes, and then the tables.
void measure_repairs(const RepairSample& sample);

}  // namespace tempter
