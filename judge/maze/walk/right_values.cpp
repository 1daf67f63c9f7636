// A temporary or a helper is cleared of blame if, all through the probes, it gives one of the
// amounts that cuts are made of.
#include <algorithm>
#include <bitset>
#include <map>
#include <set>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/probes.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

constexpr std::size_t kUsualAmounts = 10;
/// With fewer different values, a formula could fit by chance.
constexpr std::size_t kValuesForARightOne = 3;

/// The distance to the door is counted from `cell`, which is reached after `steps`.
std::array<std::int64_t, kUsualAmounts> usual_amounts(const Maze& maze, Cell cell, Cell goal,
                                                      int steps) {
  const int away = distance(cell, goal);
  const int left = maze.steps() - steps;
  return {away,
          std::abs(cell.row - goal.row),
          std::abs(cell.col - goal.col),
          left,
          left - away,
          away - left,
          left + away,
          steps + away,
          maze.cells(),
          maze.open_cells() - steps};
}

struct AmountFit {
  std::bitset<kUsualAmounts> misses;
  std::set<std::int64_t> values;
};

class RightValueFinder {
 public:
  RightValueFinder(const WatchList& watched, const Roles& roles) : roles_(roles) {
    for (const Node& node : watched.outline().nodes()) {
      const Node* value = watched.slot_of(node) != nullptr ? assigned_value(node) : nullptr;
      if (value != nullptr)
        given_by_[statement_of(node)].emplace_back(watched.slot_of(node), value);
    }
  }

  void watch(const WatchedCase& probe) {
    SlotValues values;
    std::vector<const Node*> statement_of_frame(probe.trace.frames.size());
    for (const Event& event : probe.trace.events) {
      values.follow(event);
      if (event.kind == EventKind::Value && event.node->callee != nullptr)
        note(probe, event, event.node, event.value);
      if (event.kind != EventKind::Statement) continue;
      const Node* before =
          std::exchange(statement_of_frame[static_cast<std::size_t>(event.frame)], event.node);
      for (const auto& [slot, value] : given_by_[before]) {
        if (const std::optional<std::int64_t> held = values[*slot])
          note(probe, event, value, *held);
      }
    }
  }

  std::vector<const Node*> found() const {
    std::vector<const Node*> nodes;
    for (const auto& [node, fit] : fits_) {
      if (!fit.misses.all() && fit.values.size() >= kValuesForARightOne) nodes.push_back(node);
    }
    return nodes;
  }

 private:
  void note(const WatchedCase& probe, const Event& event, const Node* node, std::int64_t value) {
    const int index = probe.visit_at(event);
    const std::optional<Cell> cell =
        index < 0 ? roles_.origin(probe.maze)
                  : roles_.current_cell(probe.visit(index).at_entry, probe.maze);
    if (!cell) return;
    const int steps =
        index < 0 ? 0 : probe.visit(index).depth + (roles_.starts_at_neighbours ? 1 : 0);
    const auto amounts = usual_amounts(probe.maze, *cell, roles_.goal(probe.maze), steps);
    AmountFit& fit = fits_[node];
    fit.values.insert(value);
    for (std::size_t i = 0; i < kUsualAmounts; ++i)
      fit.misses[i] = fit.misses[i] || amounts[i] != value;
  }

  const Roles& roles_;
  std::map<const Node*, std::vector<std::pair<const Slot*, const Node*>>> given_by_;
  std::map<const Node*, AmountFit> fits_;
};

}  // namespace

void find_right_values(const Tracer& tracer, const Probes& probes, Roles& roles) {
  RightValueFinder finder(tracer.watched(), roles);
  for (const WatchedCase& probe : probes) finder.watch(probe);
  roles.right_values = finder.found();
}

}  // namespace tempter
