// The bitboard solver's sets of cells: one word each, laid out as Maze::walls.
#pragma once

#include <bit>
#include <cstdint>

#include "solvers/maze.h"

namespace tempter::bitboard {

using Board = std::uint64_t;

inline constexpr Board kFirstColumn = 0x0101010101010101;
inline constexpr Board kLastColumn = kFirstColumn << 7;

constexpr Board north(Board cells) { return cells >> 8; }
constexpr Board south(Board cells) { return cells << 8; }
constexpr Board west(Board cells) { return (cells & ~kFirstColumn) >> 1; }
constexpr Board east(Board cells) { return (cells & ~kLastColumn) << 1; }
constexpr Board around(Board cells) {
  return north(cells) | south(cells) | west(cells) | east(cells);
}
constexpr Board lowest(Board cells) { return cells & (~cells + 1); }

constexpr Cell cell_at_bit(unsigned bit) {
  return {static_cast<int>(bit / 8), static_cast<int>(bit % 8)};
}

}  // namespace tempter::bitboard
