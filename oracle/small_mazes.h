// Every legal maze up to a number of cells, in a fixed order that stored checkpoints rely on.
#pragma once

#include <cstdint>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

/// All the mazes of one size, numbered.
class MazesOfSize {
 public:
  MazesOfSize(int rows, int cols) : rows_(rows), cols_(cols) {}

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int cells() const { return rows_ * cols_; }
  std::uint64_t count() const {
    return (static_cast<std::uint64_t>(cells()) * (cells() - 1)) << (cells() - 2);
  }
  /// With T = 1.
  Maze operator[](std::uint64_t index) const;

 private:
  int rows_;
  int cols_;
};

/// The sizes of up to `max_cells` cells, fewest cells first.
std::vector<MazesOfSize> sizes_up_to(int max_cells, int max_side = limits::kMaxLegalSide);

/// Each maze of `size` with every T that matters: from 1 to one past its open cells, which is the
/// first T of each parity that the count cut decides. Sorted by T, then by walls.
Cases cases_that_matter(const MazesOfSize& size);

}  // namespace tempter
