#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "solvers/frontier_plugs.h"
#include "solvers/limits.h"

namespace tempter::plugs {

/// Numbers the states of one grid width densely and remembers their moves, so that the DP's inner
/// loop indexes arrays and never hashes. It fills as states occur: one small maze costs little.
class Table {
 public:
  using Index = std::uint16_t;  // a width of 8 has under 8,000 states a column
  static constexpr Index kEmptyIndex = 0;
  static constexpr Index kCompleteIndex = 1;

  struct Step {
    Index next = 0;
    std::uint8_t exits = 0;
    bool uses_cell = false;
  };
  struct Steps {
    std::array<Step, 2> list{};
    int count = -1;  // negative until worked out
  };

  explicit Table(int width) : width_(width) {
    for (int col = 0; col < width; ++col) {
      index_of(col, kEmpty);
      index_of(col, kComplete);
    }
  }

  Steps steps(int col, CellKind kind, Index index) {
    const Steps known = columns_[col].steps[static_cast<int>(kind)][index];
    return known.count >= 0 ? known : work_out(col, kind, index);
  }

 private:
  struct Column {
    std::unordered_map<State, Index> indices;
    std::vector<State> states;
    std::array<std::vector<Steps>, 3> steps;
  };

  Index index_of(int col, State state) {
    Column& column = columns_[col];
    const auto [entry, is_new] =
        column.indices.try_emplace(state, static_cast<Index>(column.states.size()));
    if (is_new) {
      column.states.push_back(state);
      for (auto& of_kind : column.steps) of_kind.emplace_back();
    }
    return entry->second;
  }

  [[gnu::noinline]] Steps work_out(int col, CellKind kind, Index index) {
    const Moves moves = moves_from(columns_[col].states[index], col, width_, kind);
    Steps steps{{}, moves.count};
    for (int i = 0; i < moves.count; ++i) {
      const Move& move = moves.list[i];
      steps.list[i] = {index_of((col + 1) % width_, move.next), move.exits, move.uses_cell};
    }
    return columns_[col].steps[static_cast<int>(kind)][index] = steps;
  }

  int width_;
  std::array<Column, limits::kMaxSide> columns_;
};

}  // namespace tempter::plugs
