// The blame for a walk that is accepted at the wrong time or place, or that passes the door.
#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/false_yes.h"

namespace tempter {
namespace {

bool asks_where(const TestInputs& read) {
  using enum Quantity;
  return read.reads_cells || read.has_any({Row, Col, Index, NextRow, NextCol, NextIndex});
}

}  // namespace

std::vector<const Node*> FalseYes::success_tests() const {
  const Node& statement = *trace_.events[success_.at].node;
  std::vector<const Node*> tests = guards_of(statement);
  for (const Node* part : subtree(statement)) {
    if ((is_comparison(*part) || is_logical(*part)) && !is_logical(*part->parent))
      tests.insert(tests.begin(), part);
  }
  return tests;
}

void FalseYes::note_slots(const TestInputs& read) {
  const SlotValues values(trace_, success_.at);
  for (const Slot* slot : read.slots) {
    const std::optional<std::int64_t> value = values[*slot];
    if (value && std::ranges::count(evidence_.values, slot->text(), &NamedValue::name) == 0) {
      evidence_.values.push_back({slot->text(), *value});
    }
  }
}

bool FalseYes::blame_time() {
  const Role* count = roles_.find(Quantity::Steps);
  if (count == nullptr) count = roles_.find(Quantity::StepsLeft);
  const Role* time = roles_.find(Quantity::Time);
  if (count == nullptr || (time != nullptr && time->offset != 0)) return false;
  const int depth = walked_.visit(success_.visit).depth + (roles_.starts_at_neighbours ? 1 : 0);
  const int truth = count->quantity == Quantity::Steps ? depth : walked_.maze.steps() - depth;
  if (walked_.visit(success_.visit).at_entry[*count->slot] != truth + count->offset) return false;

  std::vector<const Node*> timed;
  for (const Node* test : success_tests()) {
    const TestInputs read = inputs(*test);
    if (read.has_unknown) return false;
    if (!read.reads_steps()) continue;
    timed.push_back(test);
    note_slots(read);
  }
  const int early = walked_.maze.steps() - static_cast<int>(step_);
  const bool is_offset = count->offset == (count->quantity == Quantity::Steps ? early : -early);
  if (is_offset && !timed.empty()) {
    add_line(evidence_, walked_.visits[0].call);
    for (const Node* writer : writers_of(walked_.tracer().watched(), *count->slot))
      add_line(evidence_, writer);
    return blame(LineFlaw::CountStartsWrong, timed);
  }
  if (!timed.empty()) return blame(LineFlaw::TestPasses, timed);
  // `if (step < t) return;` may stand before it.
  const EventSpan visit{walked_.events_of(success_.visit).begin, success_.at};
  blame(LineFlaw::TestMissing, success_tests());
  for (const Decision& decision :
       decisions_in(trace_, walked_.visit(success_.visit).frame, visit)) {
    if (inputs(*decision.condition).reads_steps()) add_line(evidence_, decision.condition);
  }
  return !evidence_.lines.empty();
}

bool FalseYes::blame_ending() {
  for (const Node* test : success_tests()) {
    const TestInputs read = inputs(*test);
    if (read.has_unknown || read.is_computed) return false;
    if (!asks_where(read)) continue;
    add_line(evidence_, test);
    note_slots(read);
    // The test may be right, and the door's row and column stored the wrong way round.
    const Cell door = roles_.goal(walked_.maze);
    if (cell_ != Cell{door.col, door.row}) continue;
    for (const Role* role : read.roles) {
      if (!is_fixed(role->quantity) || role->quantity == Quantity::Time) continue;
      for (const Node* writer : writers_of(walked_.tracer().watched(), *role->slot)) {
        const Node* value = assigned_value(*writer);
        if (value == nullptr || !value->value) add_line(evidence_, writer);
      }
    }
  }
  return evidence_.lines.empty() ? blame(LineFlaw::TestMissing, success_tests())
                                 : blame(LineFlaw::TestPasses, {});
}

bool FalseYes::blame_passing_the_door() {
  const int at_door = chain_[step_ - 1];
  if (at_door < 0) return false;
  for (const Decision& decision :
       decisions_in(trace_, walked_.visit(at_door).frame,
                    {walked_.events_of(at_door).begin, step_events_.end})) {
    const TestInputs read = inputs(*decision.condition);
    const auto names_door = [](const Node* part) { return part->value == 'D'; };
    const bool is_door_test =
        (read.has_any({Quantity::DoorRow, Quantity::DoorCol, Quantity::DoorIndex}) &&
         !read.is_computed && !read.takes_parity) ||
        std::ranges::any_of(subtree(*decision.condition), names_door);
    if (is_door_test && is_at_the_top(*decision.condition)) add_line(evidence_, decision.condition);
  }
  if (!evidence_.lines.empty()) return blame(LineFlaw::TestMissing, {});
  // One that sees the door from beside it must not step onto it.
  if (const Node* call = walked_.visit(at_door).call) {
    for (const Node* guard : guards_of(*call)) {
      if (inputs(*guard).reads_cells) add_line(evidence_, guard);
    }
  }
  return blame(LineFlaw::TestMissing, success_tests());
}

}  // namespace tempter
