// The value types that solvers share. They hold data only: a geometry or pruning helper placed
// here would be shared by all solvers, and a bug in it invisible to a differential test.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

#include "solvers/limits.h"

namespace tempter {

struct Cell {
  int row = 0;
  int col = 0;

  friend bool operator==(Cell, Cell) = default;
};

/// One case: a grid and the number of steps asked for. Start and door differ and are never walls.
class Maze {
 public:
  Maze() = default;
  /// Bit `8 * row + col` of `walls` marks a wall; bits outside the grid must be clear.
  Maze(int rows, int cols, int steps, Cell start, Cell door, std::uint64_t walls = 0)
      : rows_(rows),
        cols_(cols),
        steps_(steps),
        start_(start),
        door_(door),
        walls_(walls & ~bit(start) & ~bit(door)) {
    assert(rows >= 1 && rows <= limits::kMaxSide && cols >= 1 && cols <= limits::kMaxSide);
  }

  static constexpr std::uint64_t bit(Cell cell) {
    return std::uint64_t{1} << (cell.row * limits::kMaxSide + cell.col);
  }

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int steps() const { return steps_; }
  Cell start() const { return start_; }
  Cell door() const { return door_; }
  std::uint64_t walls() const { return walls_; }

  int cells() const { return rows_ * cols_; }
  int wall_count() const { return std::popcount(walls_); }
  int open_cells() const { return cells() - wall_count(); }
  bool is_wall(Cell cell) const { return (walls_ & bit(cell)) != 0; }

  Maze with_steps(int steps) const {
    Maze copy = *this;
    copy.steps_ = steps;
    return copy;
  }
  Maze with_walls(std::uint64_t walls) const {
    return {rows_, cols_, steps_, start_, door_, walls};
  }
  /// Opens any wall that a new end stands on.
  Maze with_ends(Cell start, Cell door) const {
    return {rows_, cols_, steps_, start, door, walls_};
  }

  friend bool operator==(const Maze&, const Maze&) = default;

 private:
  int rows_ = 2;
  int cols_ = 2;
  int steps_ = 1;
  Cell start_{0, 0};
  Cell door_{0, 1};
  std::uint64_t walls_ = 0;
};

/// A test input is a sequence, because real programs leak state from one case to the next.
using Cases = std::vector<Maze>;

/// The cells of a walk, start first. Never allocates.
class Path {
 public:
  int size() const { return size_; }
  Cell operator[](int index) const {
    return {cells_[index] / limits::kMaxSide, cells_[index] % limits::kMaxSide};
  }
  void push(Cell cell) {
    assert(size_ < limits::kMaxCells);
    cells_[size_++] = static_cast<std::uint8_t>(cell.row * limits::kMaxSide + cell.col);
  }
  void pop() {
    assert(size_ > 0);
    --size_;
  }
  void clear() { size_ = 0; }

 private:
  std::array<std::uint8_t, limits::kMaxCells> cells_{};
  int size_ = 0;
};

/// Bit `t` is set when some path has exactly `t` steps.
using LengthSet = std::uint64_t;

inline bool has_length(LengthSet lengths, int steps) {
  return steps < limits::kMaxCells && ((lengths >> steps) & 1) != 0;
}

}  // namespace tempter
