// Finds the test that keeps a search from a winning path.
//
// Of the visits whose walk can still be made to win, the deepest is where the search lost its way.
// A test of that visit is guilty of turning it back if, with that one test reversed wherever it is
// in the way, the program goes on to find a true path and says YES.
#pragma once

#include "judge/maze/walk/walk.h"

namespace tempter {

struct DeadEnd {
  /// -1 if the search never reached a cell of a winning path.
  int visit = -1;
  std::vector<Cell> walk;
  /// The cells by which the walk could go on and win.
  std::vector<Cell> ways_on;
};

DeadEnd dead_end_of(const WalkedCase& walked);

/// The decisions at a dead end that kept the search from going on or from succeeding, likeliest
/// first. Most are right: they refuse walls.
std::vector<Decision> refusals_at(const WalkedCase& walked, const DeadEnd& end);

struct Obstacle {
  Decision decision;
  /// Nothing else stands in the way.
  bool is_the_only_one = false;
};

/// The first refusal whose reversal lets the search get further.
std::optional<Obstacle> find_obstacle(const WalkedCase& walked, const DeadEnd& end);

}  // namespace tempter
