// Checks that a visit tries the four cells beside its own.
#include <algorithm>
#include <set>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/walk.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

/// The first value of each constant table that `loop` reads, such as `dx` and `dy`.
std::vector<const Node*> move_tables(const Node& loop) {
  std::vector<const Node*> tables;
  for (const Node* part : subtree(loop)) {
    const Node* value = part->is(NodeKind::Name) && part->variable != nullptr
                            ? only_value(*part->variable)
                            : nullptr;
    if (value != nullptr && value->is(NodeKind::List) && std::ranges::count(tables, value) == 0)
      tables.push_back(value);
  }
  return tables;
}

std::vector<std::int64_t> numbers_in(const std::vector<const Node*>& tables) {
  std::vector<std::int64_t> numbers;
  for (const Node* table : tables) {
    for (const Node* part : subtree(*table)) {
      if (part->parent->is(NodeKind::List) && part->value) numbers.push_back(*part->value);
    }
  }
  return numbers;
}

bool has_usual_size(const std::vector<const Node*>& tables) {
  const std::size_t count = numbers_in(tables).size();
  return count == 2 * kMovesFromACell || count == kMovesFromACell + 1;
}

/// Whether the tables' numbers pair up to the four moves, in one of the usual layouts.
bool hold_the_four_moves(const std::vector<const Node*>& tables) {
  const std::vector<std::int64_t> numbers = numbers_in(tables);
  // How far apart two moves are, and how far the two halves of one: {dx, dy}, dx[] and dy[], or one
  // list in which each number serves twice.
  for (const auto& [stride, gap] : {std::pair(2U, 1U), std::pair(1U, 4U), std::pair(1U, 1U)}) {
    std::set<std::pair<std::int64_t, std::int64_t>> moves;
    for (std::size_t at = 0; at < 4 * stride && at + gap < numbers.size(); at += stride) {
      moves.emplace(numbers[at], numbers[at + gap]);
    }
    const bool fits = numbers.size() == 3 * stride + gap + 1 && (stride == 1 || tables.size() == 1);
    if (fits && moves == decltype(moves){{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) return true;
  }
  return false;
}

/// For moves that are written out: the calls that jump, or that go where another has gone.
bool blame_written_moves(const WalkedCase& walked, int visit, WalkEvidence& evidence) {
  const std::vector<int> children = walked.children_of(visit);
  std::vector<int> suspects;
  for (const int child : children) {
    if (distance(walked.cell_of(child), walked.cell_of(visit)) != 1) suspects.push_back(child);
  }
  for (const int child : suspects.empty() ? children : std::vector<int>()) {
    const auto is_twin = [&](int other) {
      return other != child && walked.cell_of(other) == walked.cell_of(child);
    };
    if (std::ranges::any_of(children, is_twin)) suspects.push_back(child);
  }
  for (const int child : suspects) {
    for (const Node* call : walked.roles().recursive_calls) {
      if (statement_of(*call) == walked.visit(child).call) add_line(evidence, call);
    }
  }
  return !suspects.empty();
}

/// The cells that `visit` looks at or moves to.
std::vector<Cell> cells_tried(const WalkedCase& walked, int visit, const Node& loop) {
  std::vector<Cell> tried;
  const EventSpan span = walked.events_of(visit);
  SlotValues values(walked.trace, span.begin);
  for (std::size_t at = span.begin; at < span.end; ++at) {
    const Event& event = walked.trace.events[at];
    values.follow(event);
    if (walked.visit_at(event) != visit) continue;
    if (const std::optional<Cell> cell = walked.cell_of(event.element)) tried.push_back(*cell);
    const bool is_test = event.kind == EventKind::Statement && event.node->is(NodeKind::If) &&
                         is_within(*event.node, loop);
    const std::optional<Cell> next =
        is_test ? walked.roles().next_cell(values, walked.maze) : std::nullopt;
    if (next) tried.push_back(*next);
  }
  for (const int child : walked.children_of(visit)) tried.push_back(walked.cell_of(child));
  return tried;
}

/// `x += dx[i]` makes each move start from the one before it, unless it is undone.
bool blame_moving_the_current_cell(const WalkedCase& walked, const Node& loop,
                                   WalkEvidence& evidence) {
  const std::size_t known = evidence.lines.size();
  for (const Quantity axis : {Quantity::Row, Quantity::Col}) {
    const Role* role = walked.roles().find(axis);
    if (role == nullptr) continue;
    std::vector<const Node*> writers = writers_of(walked.tracer().watched(), *role->slot);
    std::erase_if(writers, [&](const Node* writer) { return !is_within(*writer, loop); });
    if (writers.size() == 1) add_line(evidence, writers[0]);
  }
  return evidence.lines.size() > known;
}

bool moves_along_one_axis(const Node& table) {
  return std::ranges::is_permutation(numbers_in({&table}),
                                     std::array<std::int64_t, 4>{-1, 0, 0, 1});
}

/// Those that are not as plain as `nx = x + dx[i]`, or else all of them.
void blame_uses_of_tables(const WalkedCase& walked, const Node& loop,
                          const std::vector<const Node*>& tables, WalkEvidence& evidence) {
  const WatchList& watched = walked.tracer().watched();
  const auto is_plain_step = [&](const Node& use) {
    const Node* element = &use;
    while (element->parent->is(NodeKind::Index)) element = element->parent;
    const Node& sum = *element->parent;
    if (!sum.is(NodeKind::Binary, "+") || element->child(1).is(NodeKind::Binary)) return false;
    const Role* from = walked.roles().role_of(watched.slot_of(sum.child(0)));
    const Node& target = sum.parent->is(NodeKind::Assignment) ? sum.parent->child(0) : *sum.parent;
    const Role* to = walked.roles().role_of(watched.slot_of(target));
    return from != nullptr && to != nullptr &&
           ((from->quantity == Quantity::Row && to->quantity == Quantity::NextRow) ||
            (from->quantity == Quantity::Col && to->quantity == Quantity::NextCol));
  };
  std::vector<const Node*> uses = subtree(loop);
  std::erase_if(uses, [&](const Node* part) {
    return !part->is(NodeKind::Name) || part->variable == nullptr ||
           std::ranges::count(tables, only_value(*part->variable)) == 0;
  });
  const auto is_odd = [&](const Node* use) {
    return !use->parent->is(NodeKind::Index) || !is_plain_step(*use);
  };
  const bool has_odd_one = std::ranges::any_of(uses, is_odd);
  for (const Node* use : uses) {
    if (!has_odd_one || is_odd(use)) add_line(evidence, use);
  }
}

bool ends_after_too_few_rounds(const WalkedCase& walked, int visit, const Node& loop) {
  std::size_t rounds = 0;
  bool ran_out = loop.text == "each";
  const Node* first = nullptr;
  const EventSpan span = walked.events_of(visit);
  for (std::size_t at = span.begin; at < span.end; ++at) {
    const Event& event = walked.trace.events[at];
    if (event.frame != walked.visit(visit).frame) continue;
    if (event.node == condition_of(loop) && event.kind == EventKind::Value)
      ran_out = event.value == 0;
    if (event.kind != EventKind::Statement || !is_within(*event.node, body_of(loop))) continue;
    if (event.node->is(NodeKind::Return) || event.node->is(NodeKind::Break)) return false;
    if (first == nullptr) first = event.node;
    rounds += event.node == first ? 1 : 0;
  }
  return ran_out && rounds < kMovesFromACell;
}

}  // namespace

bool blame_moves(const WalkedCase& walked, int visit, WalkEvidence& evidence) {
  const Roles& roles = walked.roles();
  const Node* loop = roles.recursive_calls.size() == 1
                         ? enclosing(*roles.recursive_calls[0], NodeKind::Loop)
                         : nullptr;
  if (loop == nullptr) return blame_written_moves(walked, visit, evidence);
  const std::vector<Cell> tried = cells_tried(walked, visit, *loop);
  const bool misses_a_move = evidence.next && std::ranges::count(tried, *evidence.next) == 0;
  if (evidence.next && !misses_a_move) return false;

  const std::vector<const Node*> tables = move_tables(*loop);
  const bool tables_are_right = hold_the_four_moves(tables);
  const bool jumps = std::ranges::any_of(
      tried, [&](Cell cell) { return distance(cell, walked.cell_of(visit)) > 1; });
  // With one axis only, what is wrong is not in the loop.
  if (tables.empty() || (tables.size() == 1 && moves_along_one_axis(*tables[0]))) return false;
  if (tables_are_right && blame_moving_the_current_cell(walked, *loop, evidence)) return true;
  if (tables_are_right && !jumps && evidence.next) {
    if (!ends_after_too_few_rounds(walked, visit, *loop)) return false;
    add_line(evidence, loop);
    return true;
  }
  if (!tables_are_right) {
    // Of dx and dy, one may be as it should.
    for (const Node* table : tables) {
      if (tables.size() != 2 || !moves_along_one_axis(*table)) add_line(evidence, table);
    }
    for (const Node* table : evidence.lines.empty() ? tables : std::vector<const Node*>())
      add_line(evidence, table);
    // A table of an unusual layout may be right.
    if (has_usual_size(tables)) return true;
  }
  blame_uses_of_tables(walked, *loop, tables, evidence);
  return true;
}

}  // namespace tempter
