// The one rule by which solvers settle a case. No vote decides: a checked path beats any number of
// NOs, and a NO needs two solvers.
#pragma once

#include "solvers/solver.h"

namespace tempter {

/// What the solvers said about one grid. A sweep asks about every T at once, so each method takes a
/// set of T; those who ask about one case leave that out.
class Agreement {
 public:
  /// Only for a path that has passed the witness check.
  void add_checked_path(LengthSet lengths = kOneCase) { with_path_ |= lengths; }
  /// At most once for each solver.
  void add_no(LengthSet lengths = kOneCase) {
    no_twice_ |= no_once_ & lengths;
    no_once_ |= lengths;
  }

  LengthSet yes() const { return with_path_; }
  LengthSet no() const { return no_twice_ & ~with_path_; }
  /// Where a solver said NO although there is a path.
  LengthSet false_no() const { return no_once_ & with_path_; }

  Answer answer() const {
    if (yes() != 0) return Answer::Yes;
    return no() != 0 ? Answer::No : Answer::Unknown;
  }

 private:
  static constexpr LengthSet kOneCase = 1;

  LengthSet with_path_ = 0;
  LengthSet no_once_ = 0;
  LengthSet no_twice_ = 0;
};

}  // namespace tempter
