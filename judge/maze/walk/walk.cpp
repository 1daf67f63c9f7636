#include "judge/maze/walk/walk.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "oracle/geometry.h"
#include "oracle/text/printer.h"

namespace tempter {

WalkedCase::WalkedCase(const Tracer& tracer, const Roles& roles, WatchedCase watched)
    : WatchedCase(std::move(watched)), tracer_(&tracer), roles_(&roles) {
  find_visits(roles.search);
  for (const Visit& made : visits) {
    if (const std::optional<Cell> cell = roles.current_cell(made.at_entry, maze))
      cells_.push_back(*cell);
  }
}

WalkedCase::WalkedCase(const Tracer& tracer, const Roles& roles, const Maze& maze,
                       const TraceOptions& options)
    : WalkedCase(tracer, roles,
                 {.maze = maze, .trace = tracer.run(print_cases({&maze, 1}), options)}) {}

std::optional<Cell> WalkedCase::cell_of(const Element& element) const {
  const std::optional<Grid>& grid = roles_->grid;
  const std::optional<Marks>& marks = roles_->marks;
  if (grid && element.array == grid->array) return grid->cell_of(element, maze);
  if (marks && element.array == marks->array) return marks->cell_of(element, maze);
  return std::nullopt;
}

std::vector<Cell> WalkedCase::walk_to(int last) const {
  std::vector<Cell> walk;
  for (int index = last; index >= 0; index = visit(index).parent) walk.push_back(cell_of(index));
  if (roles_->starts_at_neighbours) walk.push_back(roles_->origin(maze));
  std::ranges::reverse(walk);
  return walk;
}

std::vector<int> WalkedCase::children_of(int parent) const {
  std::vector<int> children;
  for (int index = parent + 1; index < std::ssize(visits) && visit(index).parent >= parent;
       ++index) {
    if (visit(index).parent == parent) children.push_back(index);
  }
  return children;
}

EventSpan WalkedCase::events_of(int index) const {
  const Frame& frame = trace.frame(visit(index).frame);
  return {frame.begin, frame.end};
}

std::size_t WalkedCase::end() const {
  if (roles_->case_loop == nullptr) return trace.events.size();
  const std::vector<std::size_t> rounds = rounds_of(trace, *roles_->case_loop);
  const auto next = std::ranges::upper_bound(rounds, begin);
  const auto after = begin == 0 && next != rounds.end() ? next + 1 : next;
  return after == rounds.end() ? trace.events.size() : *after;
}

bool WalkedCase::may_report_success(const Node& node) const {
  if (const std::optional<SuccessFlag>& flag = roles_->flag) {
    return tracer_->watched().slot_of(node) == flag->slot && is_written(node);
  }
  return node.is(NodeKind::Return) && !node.child(0).is(NodeKind::Empty) &&
         node.child(0).value.value_or(1) > 0 &&
         enclosing(node, NodeKind::Function) == roles_->search;
}

std::optional<std::size_t> WalkedCase::success_statement() const {
  const auto last_statement = [&](std::size_t before,
                                  const auto& is_wanted) -> std::optional<std::size_t> {
    for (std::size_t at = before; at > search_begin(); --at) {
      const Event& event = trace.events[at - 1];
      if (event.kind == EventKind::Statement && visit_at(event) >= 0 && is_wanted(event))
        return at - 1;
    }
    return std::nullopt;
  };
  if (const std::optional<SuccessFlag>& flag = roles_->flag) {
    for (std::size_t at = search_begin(); at < trace.events.size(); ++at) {
      const Event& change = trace.events[at];
      if (change.kind != EventKind::Change || change.slot != flag->slot ||
          change.value == flag->before)
        continue;
      const std::vector<const Node*> writers = writers_of(tracer_->watched(), *flag->slot);
      return last_statement(at, [&](const Event& event) {
        return std::ranges::any_of(
            writers, [&](const Node* writer) { return statement_of(*writer) == event.node; });
      });
    }
    return std::nullopt;
  }
  // The first call that returns success has not just passed it on.
  for (const Event& event : std::span(trace.events).subspan(search_begin())) {
    const Frame& frame = trace.frame(event.frame);
    if (event.kind == EventKind::Leave && event.node == roles_->search && frame.result > 0) {
      return last_statement(frame.end, [&](const Event& own) { return own.frame == event.frame; });
    }
  }
  return last_statement(trace.events.size(), [](const Event& event) {
    return event.node->is(NodeKind::OtherStatement, "throw");
  });
}

std::optional<Cell> WalkedCase::door_seen_from(int index, std::size_t at) const {
  const Node& statement = *trace.events[at].node;
  const std::vector<const Node*> guards = guards_of(statement);
  const auto is_in_test = [&](const Node& node) {
    return is_within(node, statement) ||
           std::ranges::any_of(guards, [&](const Node* guard) { return is_within(node, *guard); });
  };
  const SlotValues values(trace, at);
  Cell by_variables = cell_of(index);
  for (; at > events_of(index).begin; --at) {
    const Event& event = trace.events[at - 1];
    if (event.kind != EventKind::Value || event.frame != visit(index).frame ||
        !is_in_test(*event.node))
      continue;
    const std::optional<Cell> cell = cell_of(event.element);
    if (cell && roles_->grid && event.value == roles_->grid->door) return cell;
    const Role* role = roles_->role_of(event.slot);
    if (role == nullptr) continue;
    const int now = static_cast<int>(values[*role->slot].value_or(0)) - role->offset;
    if (role->quantity == Quantity::NextRow) by_variables.row = now;
    if (role->quantity == Quantity::NextCol) by_variables.col = now;
  }
  return by_variables;
}

std::optional<Success> WalkedCase::success() const {
  const std::optional<std::size_t> at = has_cells() ? success_statement() : std::nullopt;
  if (!at) return std::nullopt;
  const int index = visit_at(trace.events[*at]);
  Success found{index, *at, walk_to(index)};
  // Many test for the door before they step onto it.
  const std::optional<Cell> seen = door_seen_from(index, *at);
  if (seen && seen != found.walk.back()) found.walk.push_back(*seen);
  return found;
}

std::optional<BrokenRule> WalkedCase::broken_rule(const std::vector<Cell>& walk) const {
  for (std::size_t step = 1; step < walk.size(); ++step) {
    const Cell cell = walk[step];
    const auto before = std::span(walk).first(step);
    if (before.back() == roles_->goal(maze)) return BrokenRule{WalkFault::ThroughDoor, step};
    if (distance(before.back(), cell) != 1) return BrokenRule{WalkFault::NotAStep, step};
    if (!contains(maze, cell)) return BrokenRule{WalkFault::OffTheGrid, step};
    if (maze.is_wall(cell)) return BrokenRule{WalkFault::ThroughWall, step};
    if (cell == walk[0]) return BrokenRule{WalkFault::OntoStartAgain, step};
    if (std::ranges::count(before, cell) > 0) return BrokenRule{WalkFault::OntoOwnCell, step};
  }
  const std::size_t last = walk.size() - 1;
  if (walk.back() != roles_->goal(maze)) return BrokenRule{WalkFault::NotAtDoor, last};
  if (std::cmp_not_equal(last, maze.steps())) return BrokenRule{WalkFault::WrongTime, last};
  return std::nullopt;
}

WalkEvidence WalkedCase::evidence(WalkFault fault, std::vector<Cell> walk) const {
  return {.fault = fault,
          .maze = maze,
          .walk = std::move(walk),
          .from_door = roles_->searches_from_door,
          .function = roles_->search != nullptr ? roles_->search->text : ""};
}

std::vector<const Node*> guards_of(const Node& statement) {
  std::vector<const Node*> guards;
  for (const Node* part = &statement; part->parent != nullptr && !part->is(NodeKind::Function);
       part = part->parent) {
    if (part->parent->is(NodeKind::If)) guards.push_back(&part->parent->child(0));
  }
  return guards;
}

void add_line(WalkEvidence& evidence, const Node* node) {
  if (node != nullptr && std::ranges::count(evidence.lines, node->line) == 0) {
    evidence.lines.push_back(node->line);
  }
}

NamedValue named_value(const Roles& roles, const Event& event) {
  NamedValue named{.value = event.value, .is_character = event.node->type.kind == TypeKind::Char};
  const Array* array = event.element.array;
  if (array == nullptr) {
    named.name = event.slot->text();
    return named;
  }
  named.name = array->pattern;
  for (const int subscript :
       std::span(event.element.at).first(static_cast<std::size_t>(array->rank))) {
    named.name.insert(named.name.find("[]") + 1, std::to_string(subscript));
  }
  // Python has no types to say so.
  if (roles.grid && roles.grid->array == array && roles.grid->wall == 'X')
    named.is_character = true;
  return named;
}

}  // namespace tempter
