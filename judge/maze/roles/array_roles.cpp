// The grid is the array whose elements follow the maze's walls. The marks are the array whose
// elements are written around the current cell.
#include <algorithm>
#include <map>
#include <set>

#include "judge/maze/walk/probes.h"
#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// Fewer cells of a kind could agree by chance.
constexpr int kCellsForAGrid = 4;

using ElementValues = std::map<Element, std::int64_t>;

std::vector<CellArray> layouts_of(const Array* array) {
  if (array->rank == 1) return {{array, false, {0, 0}}, {array, false, {0, 1}}};
  std::vector<CellArray> layouts;
  for (const bool transposed : {false, true}) {
    for (const Cell origin : {Cell{0, 0}, Cell{1, 1}, Cell{1, 0}, Cell{0, 1}}) {
      layouts.push_back({array, transposed, origin});
    }
  }
  return layouts;
}

/// What each element held when the search began, as far as that was seen.
ElementValues values_before_search(const WatchedCase& probe) {
  ElementValues values;
  std::set<Element> settled;
  for (std::size_t at = 0; at < probe.trace.events.size(); ++at) {
    const Event& event = probe.trace.events[at];
    if (event.element.array == nullptr || settled.contains(event.element)) continue;
    const bool is_read = event.kind == EventKind::Value;
    const bool is_late = probe.visits.empty() ? is_read : at >= probe.search_begin();
    if (is_late) settled.insert(event.element);
    if (is_read || (!is_late && event.kind == EventKind::Write)) {
      values[event.element] = event.value;
    } else if (!is_late) {
      values.erase(event.element);
    }
  }
  return values;
}

class ArrayRoleFinder {
 public:
  ArrayRoleFinder(const Probes& probes, Roles& roles) : probes_(probes), roles_(roles) {
    for (const WatchedCase& probe : probes) {
      first_values_.push_back(values_before_search(probe));
      std::vector<std::optional<Cell>>& cells = cells_.emplace_back();
      for (const Visit& visit : probe.visits)
        cells.push_back(roles.current_cell(visit.at_entry, probe.maze));
      for (const Event& event : probe.trace.events) {
        if (event.element.array == nullptr) continue;
        Use& use = uses_[event.element.array->pattern];
        use.array = event.element.array;
        use.in_search += probe.visit_at(event) >= 0 ? 1 : 0;
        use.writes += probe.visit_at(event) >= 0 && event.kind == EventKind::Write ? 1 : 0;
      }
    }
  }

  void find() {
    std::pair best_grid(-1, 0);
    for (const auto& [pattern, use] : uses_) {
      for (const CellArray& layout : layouts_of(use.array)) {
        const auto [grid, cells] = as_grid(layout);
        // An array of marks may have the walls too, but only the grid tells the door from the
        // floor.
        const std::pair rank(use.in_search == 0 ? 0 : grid.door ? 2 : 1, cells);
        if (cells == 0 || rank <= best_grid) continue;
        best_grid = rank;
        roles_.grid = grid;
      }
    }
    if (roles_.grid && best_grid.first > 0 && knows_cells() && closeness(*roles_.grid) == 0) {
      // The search and the grid disagree on what a cell is, as when x and y are swapped in a call.
      std::erase_if(roles_.numbers, [](const Role& role) {
        return role.quantity == Quantity::Row || role.quantity == Quantity::Col ||
               role.quantity == Quantity::NextRow || role.quantity == Quantity::NextCol;
      });
      return;
    }
    find_marks();
  }

 private:
  struct Use {
    const Array* array = nullptr;
    int in_search = 0;
    int writes = 0;
  };

  bool knows_cells() const {
    return roles_.find(Quantity::Row) != nullptr || roles_.find(Quantity::Index) != nullptr;
  }

  /// How often each value was seen for the cells with `symbol`.
  std::map<std::int64_t, int> values_for(const CellArray& layout, char symbol) const {
    std::map<std::int64_t, int> counts;
    for (std::size_t i = 0; i < probes_.size(); ++i) {
      const Maze& maze = probes_[i].maze;
      for (const auto& [element, value] : first_values_[i]) {
        if (element.array != layout.array) continue;
        const Cell cell = layout.cell_of(element, maze);
        if (contains(maze, cell) && symbol_at(maze, cell) == symbol) ++counts[value];
      }
    }
    return counts;
  }

  /// With the number of cells that bear it out, or 0.
  std::pair<Grid, int> as_grid(const CellArray& layout) const {
    Grid grid{layout};
    const auto walls = values_for(layout, 'X');
    const auto floors = values_for(layout, '.');
    if (walls.size() != 1 || floors.size() != 1) return {grid, 0};
    grid.wall = walls.begin()->first;
    grid.floor = floors.begin()->first;
    const auto doors = values_for(layout, 'D');
    if (doors.size() == 1 && !doors.contains(grid.floor)) grid.door = doors.begin()->first;
    const int fewer = std::min(walls.begin()->second, floors.begin()->second);
    const bool holds = grid.wall != grid.floor && fewer >= kCellsForAGrid;
    return {grid, holds ? walls.begin()->second + floors.begin()->second : 0};
  }

  /// Grows with the uses of the array at the current cell and beside it. 0 if many are elsewhere.
  int closeness(const CellArray& layout) const {
    int near = 0;
    int far = 0;
    int on_open_cells = 0;
    for (std::size_t i = 0; i < probes_.size(); ++i) {
      const WatchedCase& probe = probes_[i];
      for (const Event& event : probe.trace.events) {
        if (event.element.array != layout.array || probe.visit_at(event) < 0) continue;
        const std::optional<Cell> current =
            cells_[i][static_cast<std::size_t>(probe.visit_at(event))];
        const Cell cell = layout.cell_of(event.element, probe.maze);
        const bool is_near = current && distance(cell, *current) <= 1;
        ++(is_near ? near : far);
        const bool is_open = contains(probe.maze, cell) && !probe.maze.is_wall(cell);
        on_open_cells += is_near && is_open ? 1 : 0;
        on_open_cells += cell == current ? 1 : 0;
      }
    }
    // One wrong move in the table of four puts a quarter of them far away.
    return near > 2 * far ? near + on_open_cells : 0;
  }

  void find_marks() {
    std::pair best(false, 0);
    for (const auto& [pattern, use] : uses_) {
      const bool is_grid = roles_.grid && roles_.grid->array == use.array;
      if (use.in_search == 0 || (is_grid && use.writes == 0)) continue;
      for (const CellArray& layout :
           is_grid ? std::vector<CellArray>{*roles_.grid} : layouts_of(use.array)) {
        const std::pair rank(use.writes > 0, closeness(layout));
        if (rank.second == 0 || rank <= best) continue;
        best = rank;
        roles_.marks = Marks{layout};
      }
    }
    if (roles_.marks) describe(*roles_.marks);
  }

  void describe(Marks& marks) const {
    const auto floors = values_for(marks, '.');
    if (!floors.empty()) {
      marks.free =
          std::ranges::max_element(floors, {}, [](auto entry) { return entry.second; })->first;
    }
    marks.marked = marks.free == 0 ? 1 : 0;
    bool is_first = true;
    for (const WatchedCase& probe : probes_) {
      for (const Event& event : probe.trace.events) {
        if (event.kind != EventKind::Write || event.element.array != marks.array) continue;
        const bool in_search = probe.visit_at(event) >= 0;
        const bool is_marking =
            event.value != marks.free && event.value != 'S' && event.value != 'D';
        const bool at_origin =
            marks.cell_of(event.element, probe.maze) == roles_.origin(probe.maze);
        if (!in_search && !(at_origin && is_marking)) continue;
        if (in_search && is_marking && std::exchange(is_first, false)) marks.marked = event.value;
        std::vector<const Node*>& nodes = is_marking ? marks.marking : marks.unmarking;
        if (std::ranges::count(nodes, event.node) == 0) nodes.push_back(event.node);
      }
    }
  }

  const Probes& probes_;
  Roles& roles_;
  /// By pattern, which gives the same order in every run.
  std::map<std::string, Use> uses_;
  // For each probe.
  std::vector<ElementValues> first_values_;
  std::vector<std::vector<std::optional<Cell>>> cells_;
};

}  // namespace

Cell CellArray::cell_of(const Element& element, const Maze& maze) const {
  if (array->rank == 1) {
    const int index = element.at[0] - origin.col;
    return index < 0 ? Cell{-1, index + maze.cols()} : cell_at(maze, index);
  }
  return {element.at[transposed ? 1 : 0] - origin.row, element.at[transposed ? 0 : 1] - origin.col};
}

void find_array_roles(const Probes& probes, Roles& roles) { ArrayRoleFinder(probes, roles).find(); }

}  // namespace tempter
