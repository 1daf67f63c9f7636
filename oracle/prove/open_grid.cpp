#include "oracle/prove/open_grid.h"

#include <algorithm>
#include <cstring>

#include "base/errors.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

/// Swaps each bit of `mask` with the one `shift` places above it.
std::uint64_t swap_bits(std::uint64_t cells, std::uint64_t mask, int shift) {
  const std::uint64_t differ = (cells ^ (cells >> shift)) & mask;
  return cells ^ differ ^ (differ << shift);
}

/// The cells of `grid` that `symmetry` takes to `images`, all at once.
std::uint64_t originals_of(std::uint64_t images, const Maze& grid, int symmetry) {
  if ((symmetry & 4) != 0) {
    images = swap_bits(images, 0x00AA00AA00AA00AA, 7);
    images = swap_bits(images, 0x0000CCCC0000CCCC, 14);
    images = swap_bits(images, 0x00000000F0F0F0F0, 28);
  }
  if ((symmetry & 2) != 0) {
    images = swap_bits(images, 0x5555555555555555, 1);
    images = swap_bits(images, 0x3333333333333333, 2);
    images = swap_bits(images, 0x0F0F0F0F0F0F0F0F, 4) >> (limits::kMaxSide - grid.cols());
  }
  if ((symmetry & 1) != 0)
    images = __builtin_bswap64(images) >> (limits::kMaxSide * (limits::kMaxSide - grid.rows()));
  return images;
}

}  // namespace

Cases open_grids(const MazesOfSize& size) {
  Cases grids;
  const std::uint64_t wall_choices = std::uint64_t{1} << (size.cells() - 2);
  for (std::uint64_t index = 0; index < size.count(); index += wall_choices)
    grids.push_back(size[index]);
  return grids;
}

Box box_of(const Maze& maze) { return box_of(maze, maze.start(), 0); }

Box box_of(const Maze& maze, Cell cell, int step) {
  const auto [sx, sy] = maze.start();
  const auto [dx, dy] = maze.door();
  const std::array values{maze.rows(), maze.cols(), maze.steps(), maze.wall_count(), sx,  sy,
                          dx,          dy,          cell.row,     cell.col,          step};
  Box box;
  std::ranges::transform(values, box.begin(), Interval::of);
  return box;
}

WinningStates::WinningStates(const Maze& grid) : grid_(grid) {
  for (; symmetry_ < kSymmetries; ++symmetry_) {
    const Maze image = transformed(grid, symmetry_);
    part_ = part_with_start_of(path_table_parts(), image);
    stored_door_ = image.door();
    if (part_ != nullptr) return;
  }
  throw HarnessError("the prover knows no grid of {} by {} cells", grid.rows(), grid.cols());
}

std::uint64_t WinningStates::cells_at(int steps, int step) const {
  if (steps >= grid_.cells() || !has_right_parity(grid_.with_steps(steps))) return 0;
  if (step == steps) return has_path(steps) ? Maze::bit(grid_.door()) : 0;
  std::uint64_t images = 0;
  std::memcpy(&images, &path_table_bytes()[sizeof images * part_->entry(stored_door_, steps, step)],
              sizeof images);
  return images == 0 ? 0 : originals_of(images, grid_, symmetry_);
}

}  // namespace tempter
