// How much a report gives away.
#pragma once

#include <cstdint>

#include "cli/report/worded_report.h"

namespace tempter {

enum class Hints : std::uint8_t {
  /// The verdict and the failing input.
  Maze,
  /// Also the cause, and the lines where it lies.
  Line,
  /// Also the repair.
  Fix,
};

/// Removes what `hints` does not allow, so that no renderer can show it.
void limit_hints(WordedReport& report, Hints hints);

}  // namespace tempter
