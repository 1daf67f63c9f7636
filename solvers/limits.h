// The limits of the maze problem. Tempter's own limits are in base/limits.h.
#pragma once

#include "base/limits.h"

namespace tempter::limits {

// The statement's limits. A case within them is "legal".
inline constexpr int kMinLegalSide = 2;
inline constexpr int kMaxLegalSide = 6;
inline constexpr int kMinLegalCells = kMinLegalSide * kMinLegalSide;
inline constexpr int kMaxLegalCells = kMaxLegalSide * kMaxLegalSide;
inline constexpr int kMinLegalSteps = 1;
inline constexpr int kMaxLegalSteps = 49;

// What a Maze can hold: its walls are one 64-bit word.
inline constexpr int kMaxSide = 8;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;
inline constexpr int kMaxSteps = 1'000'000;

/// The longest file that a submission is given.
inline constexpr int kMaxCasesPerFile = 5000;

}  // namespace tempter::limits

namespace tempter {

/// The largest T under --max-side: the statement's, unless the grid may be larger than its.
constexpr int max_steps_for(int max_side) {
  return max_side > limits::kMaxLegalSide ? max_side * max_side + 1 : limits::kMaxLegalSteps;
}

}  // namespace tempter
