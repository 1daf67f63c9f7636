#include "oracle/prove/open_grid.h"

#include <algorithm>
#include <mutex>

#include "base/parallel.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

constexpr int kMostCells = limits::kMaxLegalSide * limits::kMaxLegalSide;

/// Walks the tree of paths. Each node hands the ends of the paths below it up to its parent, so
/// the cost follows the number of nodes, and not that times their depth.
class PathWalker {
 public:
  using Ends = std::array<std::uint64_t, kMostCells + 1>;

  PathWalker(const Maze& frame, std::uint64_t* doors) : cells_(frame.cells()), doors_(doors) {
    for (int index = 0; index < cells_; ++index) {
      const Cell cell = cell_at(frame, index);
      const int bit = std::countr_zero(Maze::bit(cell));
      index_[bit] = index;
      for (const Cell next : neighbours(cell)) {
        if (contains(frame, next)) beside_[bit] |= Maze::bit(next);
      }
    }
  }

  /// Leaves in ends_[step] the doors below this node, by T. Returns the largest such T.
  int visit(int bit, int step, std::uint64_t moves, std::uint64_t free) {
    Ends& mine = ends_[step];
    mine[step + 1] = moves;
    int longest = step + 1;
    for (; moves != 0; moves &= moves - 1) {
      const int next = std::countr_zero(moves);
      const std::uint64_t onward = beside_[next] & free;
      if (onward == 0) continue;
      const int reach = visit(next, step + 1, onward, free & ~(std::uint64_t{1} << next));
      for (int steps = step + 2; steps <= reach; ++steps) {
        mine[steps] = ends_[step + 1][steps] | (steps <= longest ? mine[steps] : 0);
      }
      longest = std::max(longest, reach);
    }
    std::uint64_t* const row =
        doors_ + static_cast<std::ptrdiff_t>(step * cells_ + index_[bit]) * cells_;
    for (int steps = step + 1; steps <= longest; ++steps) row[steps] |= mine[steps];
    return longest;
  }

 private:
  int cells_;
  std::uint64_t* doors_;
  std::array<int, limits::kMaxCells> index_{};
  std::array<std::uint64_t, limits::kMaxCells> beside_{};
  std::array<Ends, kMostCells> ends_{};
};

}  // namespace

Cases open_grids(const MazesOfSize& size) {
  Cases grids;
  const std::uint64_t wall_choices = std::uint64_t{1} << (size.cells() - 2);
  for (std::uint64_t index = 0; index < size.count(); index += wall_choices)
    grids.push_back(size[index]);
  return grids;
}

Box box_of(const Maze& maze) {
  const auto [sx, sy] = maze.start();
  const auto [dx, dy] = maze.door();
  const std::array values{
      maze.rows(), maze.cols(), maze.steps(), maze.wall_count(), sx, sy, dx, dy, sx, sy, 0};
  Box box;
  std::ranges::transform(values, box.begin(), Interval::of);
  return box;
}

WinningStates::WinningStates(const MazesOfSize& size, int jobs)
    : frame_(size[0]), by_start_(size.cells(), Doors(slot(size.cells(), {}, 0))) {
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    if (transformed(frame_, symmetry).rows() == frame_.rows()) symmetries_.push_back(symmetry);
  }
  // Of the first moves that are images of each other, only one is walked.
  Cases first_moves;
  for (const Maze& move : open_grids(size)) {
    const auto is_listed = [&](int symmetry) {
      return std::ranges::count(first_moves, transformed(move, symmetry)) > 0;
    };
    if (distance(move.start(), move.door()) == 1 && std::ranges::none_of(symmetries_, is_listed)) {
      first_moves.push_back(move);
    }
  }
  std::mutex mutex;
  parallel_for(first_moves.size(), jobs, [&](std::size_t index) {
    const Maze& move = first_moves[index];
    const Doors doors = walk_from(move.start(), move.door());
    const std::lock_guard lock(mutex);
    add_images(doors, move.start());
  });
}

std::size_t WinningStates::slot(int step, Cell cell, int steps) const {
  const std::size_t cells = frame_.cells();
  return (step * cells + static_cast<std::size_t>(cell.row) * frame_.cols() + cell.col) * cells +
         steps;
}

WinningStates::Doors WinningStates::walk_from(Cell start, Cell first_move) const {
  Doors doors(by_start_[0].size());
  PathWalker(frame_, doors.data())
      .visit(std::countr_zero(Maze::bit(start)), 0, Maze::bit(first_move),
             all_cells(frame_) & ~Maze::bit(start));
  return doors;
}

void WinningStates::add_images(const Doors& doors, Cell start) {
  const int cells = frame_.cells();
  for (const int symmetry : symmetries_) {
    const auto image = [&](Cell cell) {
      return transformed(cell, frame_.rows(), frame_.cols(), symmetry);
    };
    Doors& target = by_start_[image(start).row * frame_.cols() + image(start).col];
    for (int state = 0; state < cells * cells; ++state) {
      const int step = state / cells;
      const Cell cell = cell_at(frame_, state % cells);
      for (int steps = step + 1; steps < cells; ++steps) {
        for (std::uint64_t rest = doors[slot(step, cell, steps)]; rest != 0; rest &= rest - 1) {
          target[slot(step, image(cell), steps)] |= Maze::bit(image(first_of(rest)));
        }
      }
    }
  }
}

std::uint64_t WinningStates::cells_at(const Maze& grid, int step) const {
  const Doors& doors = by_start_[grid.start().row * grid.cols() + grid.start().col];
  std::uint64_t cells = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = (grid.start().row + grid.start().col + step + row) % 2; col < grid.cols();
         col += 2) {
      if ((doors[slot(step, {row, col}, grid.steps())] & Maze::bit(grid.door())) != 0) {
        cells |= Maze::bit({row, col});
      }
    }
  }
  return cells;
}

}  // namespace tempter
