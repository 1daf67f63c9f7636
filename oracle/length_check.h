#pragma once

#include "oracle/cross_check.h"

namespace tempter {

/// Every legal T, as a LengthSet.
inline constexpr LengthSet kLegalLengths = (LengthSet{2} << limits::kMaxLegalSteps) - 2;

struct LengthCheck {
  LengthSet yes = 0;
  /// The T on which the solvers differ, a path is flawed, or too few solvers answered.
  LengthSet disputed = 0;
};

/// Cross-checks `maze` for every legal T and adds that to the checker's tally. A solver that yields
/// all lengths runs once; each of the others runs for every T, and has its paths checked.
LengthCheck check_every_length(CrossChecker& checker, const Maze& maze);

}  // namespace tempter
