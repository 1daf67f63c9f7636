#include "solvers/frontier.h"

#include <algorithm>

#include "solvers/registry.h"

namespace tempter {
namespace {

using plugs::CellKind;
using plugs::Table;

/// The lengths after `step`, as Node::used holds them.
std::uint64_t lengths_after(std::uint64_t used, const Table::Step& step) {
  if (!step.uses_cell) return used;
  return used == 0 ? 1 : used << 1;
}

bool is_dark(Cell cell) { return (cell.row + cell.col) % 2 == 0; }

}  // namespace

template <class Visit>
void Frontier::for_each_step(const Site& site, const Node& node, Visit visit) const {
  const Table::Steps steps = table_->steps(site.col, site.kind, node.state);
  if (steps.count > 0 && (steps.list[0].exits & site.blocked_exits) == 0) visit(steps.list[0]);
  if (steps.count > 1 && (steps.list[1].exits & site.blocked_exits) == 0) visit(steps.list[1]);
}

void Frontier::lay_out(const Maze& maze) {
  const bool by_column = maze.cols() > maze.rows();
  width_ = std::min(maze.rows(), maze.cols());
  const int height = std::max(maze.rows(), maze.cols());
  if (!tables_[width_]) tables_[width_] = std::make_unique<Table>(width_);
  table_ = tables_[width_].get();

  const auto cell_at = [&](int row, int col) {
    return by_column ? Cell{col, row} : Cell{row, col};
  };
  sites_.resize(maze.cells());
  for (int row = 0; row < height; ++row) {
    for (int col = 0; col < width_; ++col) {
      Site site{cell_at(row, col), col, CellKind::Floor, 0};
      if (maze.is_wall(site.cell)) site.kind = CellKind::Wall;
      if (site.cell == maze.start() || site.cell == maze.door()) site.kind = CellKind::End;
      if (row + 1 == height || maze.is_wall(cell_at(row + 1, col))) {
        site.blocked_exits |= plugs::kExitDown;
      }
      if (col + 1 == width_ || maze.is_wall(cell_at(row, col + 1))) {
        site.blocked_exits |= plugs::kExitRight;
      }
      sites_[row * width_ + col] = site;
    }
  }
}

void Frontier::advance(int site_index) {
  const Site site = sites_[site_index];
  const std::uint32_t from = layer_begin_[site_index];
  const std::uint32_t begin = layer_begin_[site_index + 1];
  const std::size_t most = begin + std::size_t{2} * (begin - from);
  if (nodes_.size() < most) nodes_.resize(2 * most);

  Node* const nodes = nodes_.data();
  std::uint32_t end = begin;
  for (std::uint32_t index = from; index < begin; ++index) {
    const Node node = nodes[index];
    for_each_step(site, node, [&](const Table::Step& step) {
      const std::uint64_t used = lengths_after(node.used, step);
      std::uint32_t& position = position_[step.next];
      if (position >= begin && position < end && nodes[position].state == step.next) {
        nodes[position].used |= used;
      } else {
        position = end++;
        nodes[position] = {used, step.next};
      }
    });
  }
  layer_begin_[site_index + 2] = end;
}

std::optional<LengthSet> Frontier::all_lengths(const Maze& maze, WorkBudget& budget) {
  lay_out(maze);
  if (nodes_.empty()) nodes_.resize(1);
  nodes_[0] = {0, Table::kEmptyIndex};
  layer_begin_[1] = 1;
  for (int site = 0; site < maze.cells(); ++site) {
    if (!budget.spend(layer_begin_[site + 1] - layer_begin_[site])) return std::nullopt;
    advance(site);
  }
  // No plug leaves the last row, so at most the complete state is left.
  const std::uint32_t last = layer_begin_[maze.cells()];
  return last < layer_begin_[maze.cells() + 1] ? nodes_[last].used : 0;
}

Answer Frontier::solve(const Maze& maze, WorkBudget& budget, Path& path) {
  const std::optional<LengthSet> lengths = all_lengths(maze, budget);
  if (!lengths) return Answer::Unknown;
  if (!has_length(*lengths, maze.steps())) return Answer::No;
  path = trace_back(maze);
  return Answer::Yes;
}

Path Frontier::trace_back(const Maze& maze) const {
  std::array<std::uint8_t, limits::kMaxCells> exits{};
  Node wanted{std::uint64_t{1} << maze.steps(), Table::kCompleteIndex};
  for (int site = maze.cells() - 1; wanted.used != 0; --site) {
    bool found = false;
    for (std::uint32_t index = layer_begin_[site]; !found; ++index) {
      const Node& node = nodes_[index];
      for_each_step(sites_[site], node, [&](const Table::Step& step) {
        if (found || step.next != wanted.state) return;
        if ((lengths_after(node.used, step) & wanted.used) == 0) return;
        found = true;
        exits[site] = step.exits;
        wanted = {step.uses_cell ? wanted.used >> 1 : wanted.used, node.state};
      });
    }
  }

  // Follow the chosen edges from the start, using each up.
  const auto take = [&](int site, std::uint8_t exit) {
    if (site < 0 || (exits[site] & exit) == 0) return false;
    exits[site] ^= exit;
    return true;
  };
  int site = 0;
  while (sites_[site].cell != maze.start()) ++site;
  Path path;
  for (int step = 0; step < maze.steps(); ++step) {
    path.push(sites_[site].cell);
    if (take(site, plugs::kExitDown)) {
      site += width_;
    } else if (take(site, plugs::kExitRight)) {
      site += 1;
    } else if (take(site - width_, plugs::kExitDown)) {
      site -= width_;
    } else if (take(site - 1, plugs::kExitRight)) {
      site -= 1;
    }
  }
  path.push(sites_[site].cell);
  return path;
}

PathCounts Frontier::count_paths(const Maze& maze) {
  WorkBudget unlimited;
  PathCounts by_steps{};
  if (all_lengths(maze, unlimited) == LengthSet{0}) return by_steps;

  // Paths alternate colours, so the number of dark cells fixes the length and halves the table.
  const std::size_t stride = maze.cells() / 2 + 2;
  std::size_t in_use = 1;
  auto& [before, after] = counts_;
  before.assign(stride, 0);
  before[0] = 1;
  for (int index = 0; index < maze.cells(); ++index) {
    const Site& site = sites_[index];
    const std::uint32_t from = layer_begin_[index];
    const std::uint32_t begin = layer_begin_[index + 1];
    const std::uint32_t end = layer_begin_[index + 2];
    for (std::uint32_t node = begin; node < end; ++node) position_[nodes_[node].state] = node;
    after.assign((end - begin) * stride, 0);
    const std::size_t dark = is_dark(site.cell) ? 1 : 0;
    for (std::uint32_t node = from; node < begin; ++node) {
      const std::uint64_t* source = &before[(node - from) * stride];
      for_each_step(site, nodes_[node], [&](const Table::Step& step) {
        const std::size_t shift = step.uses_cell ? dark : 0;
        std::uint64_t* target = &after[(position_[step.next] - begin) * stride + shift];
        for (std::size_t k = 0; k < in_use; ++k) target[k] += source[k];
      });
    }
    in_use += dark;
    before.swap(after);
  }

  const int dark_ends = (is_dark(maze.start()) ? 1 : 0) + (is_dark(maze.door()) ? 1 : 0);
  for (std::size_t dark_cells = 1; dark_cells < in_use; ++dark_cells) {
    if (before[dark_cells] != 0) by_steps[2 * dark_cells - dark_ends] = before[dark_cells];
  }
  return by_steps;
}

std::unique_ptr<Solver> make_frontier() { return std::make_unique<Frontier>(); }

}  // namespace tempter
