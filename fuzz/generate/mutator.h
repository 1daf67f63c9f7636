// Edits that keep an input well formed, so that no fuzzing time goes on text that does not parse.
#pragma once

#include <span>

#include "base/random.h"
#include "oracle/geometry.h"
#include "solvers/maze.h"

namespace tempter {

class Mutator {
 public:
  static constexpr std::size_t kMaxSequence = 8;

  /// `hints` are numbers that the program under test compares with.
  Mutator(Random& random, int max_side, std::span<const int> hints = {})
      : random_(random), max_side_(max_side), hints_(hints) {}

  /// Most edits change one of size, T, wall count, S and D and keep the rest, so that a chain of
  /// exact conditions can be climbed one at a time. The result is within the limits.
  Maze mutate(const Maze& maze);
  Cases mutate(Cases cases);
  /// Every other size, T, wall count, S and D, one at a time, each also as a YES if it can be.
  Cases one_change_away(const Maze& maze);

  /// Splices the sequences, or gives a maze of one the walls or the T of a maze of the other.
  Cases cross(Cases first, const Cases& second);

 private:
  int number_between(int least, int most);
  Cell any_cell(const Maze& maze, Cell near);
  Maze with_wall_count(const Maze& maze, int count);
  Maze with_rows(Maze maze, int rows, bool at_edge);
  Maze resized(const Maze& maze);
  Maze with_moved_end(const Maze& maze);
  Maze with_new_steps(const Maze& maze);
  Maze replanted(const Maze& maze);
  Maze edited(const Maze& maze);
  Cases within_limits(Cases cases);

  Random& random_;
  int max_side_;
  std::span<const int> hints_;
};

}  // namespace tempter
