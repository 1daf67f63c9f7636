// Plug DP: no search at all, so its NO is a second opinion on mazes of any size.
//
// One pass finds the states that occur after each cell, with the path lengths that lead to them.
// A witness is read backwards from those layers, and counts are carried forwards over them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "solvers/frontier_table.h"
#include "solvers/solver.h"

namespace tempter {

/// Entry `t` is the number of paths of exactly `t` steps. An 8x8 grid has under 2^40 in all.
using PathCounts = std::array<std::uint64_t, limits::kMaxCells>;

class Frontier final : public Solver {
 public:
  Answer solve(const Maze& maze, WorkBudget& budget, Path& path) override;
  std::optional<LengthSet> all_lengths(const Maze& maze, WorkBudget& budget) override;
  PathCounts count_paths(const Maze& maze);

 private:
  /// A cell in the order of the scan, which runs along the shorter side.
  struct Site {
    Cell cell;
    int col = 0;
    plugs::CellKind kind = plugs::CellKind::Wall;
    std::uint8_t blocked_exits = 0;
  };

  /// A state that occurs. Bit `k` of `used` says that it occurs with `k + 1` cells on the path,
  /// and the empty state has no bit.
  struct Node {
    std::uint64_t used;
    plugs::Table::Index state;
  };

  void lay_out(const Maze& maze);
  void advance(int site);
  Path trace_back(const Maze& maze) const;

  /// Calls `visit` with each step from `node` that the walls around `site` allow.
  template <class Visit>
  void for_each_step(const Site& site, const Node& node, Visit visit) const;

  std::array<std::unique_ptr<plugs::Table>, limits::kMaxSide + 1> tables_;
  plugs::Table* table_ = nullptr;
  int width_ = 0;
  std::vector<Site> sites_;

  /// All layers end to end. Layer `i`, the states before site `i`, begins at `layer_begin_[i]`.
  std::vector<Node> nodes_;
  std::array<std::uint32_t, limits::kMaxCells + 2> layer_begin_{};
  /// Where each state last stood in nodes_. A stale entry is recognised, so none is ever cleared.
  std::vector<std::uint32_t> position_ = std::vector<std::uint32_t>(1 << 13);
  std::array<std::vector<std::uint64_t>, 2> counts_;
};

}  // namespace tempter
