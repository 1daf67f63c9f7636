// Faults that strike before the search has made a move. They leave the variables without roles, so
// there is no walk to follow.
#include <algorithm>
#include <set>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/walk.h"

namespace tempter {
namespace {

bool is_start(const Element& element, const Maze& maze) {
  if (element.array == nullptr || element.array->rank != 2) return false;
  const auto [row, col] = maze.start();
  return std::ranges::any_of(std::array{0, 1}, [&, row = row, col = col](int origin) {
    return element.at == std::array{row + origin, col + origin} ||
           element.at == std::array{col + origin, row + origin};
  });
}

/// Its first writes go to N rows of M elements, one to each. So it has no room for a line end, and
/// does not read again after one.
bool fills_the_grid(const WalkedCase& walked, const Node& target) {
  std::set<int> rows;
  std::set<int> cols;
  std::set<Element> filled;
  for (const Event& event : walked.trace.events) {
    if (event.node != &target || event.kind == EventKind::Value) continue;
    if (!filled.insert(event.element).second) return false;
    rows.insert(event.element.at[0]);
    cols.insert(event.element.at[1]);
    if (std::ssize(filled) < walked.maze.cells()) continue;
    return std::ssize(rows) == walked.maze.rows() && std::ssize(cols) == walked.maze.cols();
  }
  return false;
}

/// The read of the start cell by which the first and only call of the search gives up.
const Event* refusal_of_start(const WalkedCase& walked) {
  if (walked.visits.size() != 1 || !walked.trace.is_complete) return nullptr;
  const std::vector<Decision> made =
      decisions_in(walked.trace, walked.visit(0).frame, walked.events_of(0));
  if (made.empty()) return nullptr;
  const Decision last = inside_helpers(walked.trace, made.back());
  const Node& operand = *walked.trace.events[last.last_operand].node;
  for (std::size_t at = last.events.begin; at < last.events.end; ++at) {
    const Event& event = walked.trace.events[at];
    if (event.kind == EventKind::Value && is_within(*event.node, operand) &&
        is_start(event.element, walked.maze)) {
      return &event;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<WalkEvidence> explain_line_end_as_cell(const WalkedCase& walked) {
  for (std::size_t at = 0; at < walked.trace.events.size(); ++at) {
    const Event& read = walked.trace.events[at];
    if (read.kind != EventKind::Value || read.element.array == nullptr || read.value != '\n' ||
        read.node->type.kind != TypeKind::Char) {
      continue;
    }
    const Event* write = last_write(walked.trace, read.element, {0, at});
    if (write == nullptr || !fills_the_grid(walked, *write->node)) continue;
    WalkEvidence evidence = walked.evidence(WalkFault::LineEndAsCell, {});
    evidence.is_cause = true;
    evidence.values = {named_value(walked.roles(), read)};
    add_line(evidence, write->node);
    return evidence;
  }
  return std::nullopt;
}

std::optional<WalkEvidence> explain_refused_start(const WalkedCase& walked) {
  const Event* read = refusal_of_start(walked);
  if (read == nullptr) return std::nullopt;
  const auto at = static_cast<std::size_t>(read - walked.trace.events.data());
  const Event* write = last_write(walked.trace, read->element, {0, at});
  const Node* value = write != nullptr ? assigned_value(*write->node) : nullptr;
  const bool was_marked = value != nullptr && value->value.value_or(0) != 0 && read->value != 'S';
  if (!was_marked && read->value != 'S') return std::nullopt;
  // In a small maze, other subscripts could be those of the start by chance.
  const WalkedCase other(walked.tracer(), walked.roles(), Maze(4, 5, 4, {1, 3}, {3, 1}), {});
  const Event* again = refusal_of_start(other);
  if (again == nullptr || again->node != read->node) return std::nullopt;

  WalkEvidence evidence = walked.evidence(WalkFault::StartRefused, {});
  evidence.is_cause = true;
  evidence.test_line = read->node->line;
  evidence.values = {named_value(walked.roles(), *read)};
  add_line(evidence, read->node);
  if (was_marked) {
    evidence.flaw = LineFlaw::MarkedTooEarly;
    evidence.write_line = write->node->line;
    add_line(evidence, write->node);
  }
  return evidence;
}

}  // namespace tempter
