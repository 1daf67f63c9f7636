// Recognises a breadth-first search by what it does: one statement marks the cells in the order of
// their distance from the start, and no mark is ever taken back.
#include <algorithm>
#include <map>
#include <span>

#include "judge/explain/outline/queries.h"
#include "judge/maze/evidence.h"
#include "judge/maze/walk/walk.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

/// In any other order, so many cells do not come by rising distance by chance.
constexpr std::size_t kCellsForBreadthFirst = 10;

/// Open, with the ends far apart and off the first row, so that reading order is not by distance.
Maze wide_room(int steps) { return {4, 5, steps, {2, 1}, {0, 4}}; }
constexpr int kWideRoomDistance = 5;

bool spreads_from(Cell origin, const std::vector<Cell>& cells) {
  return cells.size() >= kCellsForBreadthFirst &&
         std::ranges::is_sorted(cells, {}, [&](Cell cell) { return distance(origin, cell); });
}

/// The write that marks cells in that order, if no other cell is written after it has begun.
const Node* spreading_write(const WalkedCase& walked, const Grid& grid) {
  std::map<const Node*, std::vector<Cell>> cells_of_write;
  const Node* last = nullptr;
  for (const Event& event : std::span(walked.trace.events).first(walked.end())) {
    const bool is_write = event.kind == EventKind::Write || event.kind == EventKind::UnseenWrite;
    if (!is_write || event.element.array->rank != grid.array->rank) continue;
    CellArray layout = grid;
    layout.array = event.element.array;
    cells_of_write[last = event.node].push_back(layout.cell_of(event.element, walked.maze));
  }
  if (last == nullptr) return nullptr;
  const Node* loop = enclosing(*last, NodeKind::Loop);
  const Node* found = nullptr;
  for (const auto& [write, cells] : cells_of_write) {
    const bool spreads =
        spreads_from(walked.maze.start(), cells) || spreads_from(walked.maze.door(), cells);
    if (spreads && loop != nullptr && is_within(*write, *loop) &&
        (found == nullptr || write->id < found->id))
      found = write;
  }
  return found;
}

}  // namespace

std::optional<WalkEvidence> explain_breadth_first(const Tracer& tracer, const Roles& roles,
                                                  const Maze& maze) {
  if (!roles.grid) return std::nullopt;
  // Both have a path, which a search that reaches each cell once cannot know. If it says YES
  // whenever T is large enough, it is wrong on a corridor instead.
  const WalkedCase detour(tracer, roles, wide_room(kWideRoomDistance + 8),
                          {.stop_when_full = true});
  const Node* mark = detour.trace.is_complete ? spreading_write(detour, *roles.grid) : nullptr;
  if (mark == nullptr) return std::nullopt;
  const Maze corridor(2, 5, 6, {0, 0}, {0, 4},
                      Maze::bit({1, 0}) | Maze::bit({1, 2}) | Maze::bit({1, 4}));
  if (detour.answer() == true && WalkedCase(tracer, roles, corridor, {}).answer() != true)
    return std::nullopt;

  WalkEvidence evidence{.fault = WalkFault::BreadthFirst,
                        .is_cause = true,
                        .is_other_fault = !has_shorter_path(maze),
                        .maze = maze};
  const Node* function = enclosing(*mark, NodeKind::Function);
  if (function != nullptr &&
      (roles.case_loop == nullptr || !is_within(*roles.case_loop, *function))) {
    evidence.function = function->text;
    add_line(evidence, function);
  }
  evidence.test_line = mark->line;
  add_line(evidence, mark);
  return evidence;
}

}  // namespace tempter
