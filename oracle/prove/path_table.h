// Where the paths of each open legal grid stand at each step. It takes walking 100 million paths to
// find out, and it never changes, so table_writer/ does that once, when Tempter is built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

/// The part of the table for one size and start. Only one of each symmetry class has a part.
struct PathTablePart {
  /// Its door and T mean nothing.
  Maze grid;
  std::size_t first_entry = 0;

  /// The entry for a door, T and step is the set of cells on which such a path stands then. T must
  /// have the door's parity and be less than the number of cells, and `step` less than T.
  std::size_t entry(Cell door, int steps, int step) const {
    const int pair = (steps + 1) / 2;
    return first_entry + (door.row * grid.cols() + door.col) * entries_for_a_door() +
           static_cast<std::size_t>(pair * (pair - 1) + step);
  }
  std::size_t end_entry() const { return first_entry + grid.cells() * entries_for_a_door(); }

 private:
  std::size_t entries_for_a_door() const {
    const std::size_t pairs = grid.cells() / 2;
    return pairs * (pairs + 1);
  }
};

const std::vector<PathTablePart>& path_table_parts();

/// The one of `parts` with the size and the start of `maze`, or null.
const PathTablePart* part_with_start_of(const std::vector<PathTablePart>& parts, const Maze& maze);

/// Eight bytes for each entry. Its definition is what table_writer/ prints.
std::string_view path_table_bytes();

}  // namespace tempter
