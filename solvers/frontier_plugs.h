// The states of the frontier DP and the moves between them.
//
// Cells are decided in reading order. The line between decided and undecided cells crosses
// `width + 1` edges, and a state has a two-bit plug for each: no path, the left or right end of a
// loose piece (these nest like brackets), or the end of a piece that leads to S or D.
#pragma once

#include <array>
#include <cstdint>

namespace tempter::plugs {

using State = std::uint32_t;

inline constexpr State kEmpty = 0;
/// S and D are joined, and the remaining cells stay unused.
inline constexpr State kComplete = State{1} << 31;

enum class CellKind : std::uint8_t { Wall, Floor, End };

/// The edges by which the path leaves a cell for undecided cells.
inline constexpr std::uint8_t kExitDown = 1;
inline constexpr std::uint8_t kExitRight = 2;

struct Move {
  State next = kEmpty;
  std::uint8_t exits = 0;
  bool uses_cell = false;
};

struct Moves {
  std::array<Move, 2> list{};
  int count = 0;
};

/// Every way to decide the cell in column `col`.
Moves moves_from(State state, int col, int width, CellKind kind);

}  // namespace tempter::plugs
