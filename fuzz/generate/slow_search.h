// Climbs towards the maze that costs a program most. The caller measures, and this class chooses
// what to measure next.
#pragma once

#include <map>
#include <tuple>
#include <unordered_set>

#include "base/random.h"
#include "solvers/maze.h"

namespace tempter {

struct MazeWithWork {
  Maze maze;
  std::uint64_t work = 0;
};

class SlowSearch {
 public:
  explicit SlowSearch(int max_side) : max_side_(max_side) {}

  /// A fresh maze, or an edit of a costly one.
  Maze propose(Random& random) const;
  void record(const Maze& maze, std::uint64_t work);
  bool has_tried(const Maze& maze) const;
  const MazeWithWork& slowest() const { return slowest_; }

 private:
  int max_side_;
  MazeWithWork slowest_;
  /// The costliest for each size and wall count, so that one hill does not hide the others.
  std::map<std::tuple<int, int, int>, MazeWithWork> costliest_;
  std::unordered_set<std::uint64_t> tried_;
};

}  // namespace tempter
