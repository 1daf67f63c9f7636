// Why the program says NO where a path exists. The test that turns it back is to blame only if what
// it read was right; otherwise the blame goes to what wrote that, or to no line at all.
#include <algorithm>
#include <span>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/refusal.h"
#include "judge/maze/walk/test_inputs.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

constexpr std::size_t kMaxValuesShown = 8;

class FalseNo {
 public:
  explicit FalseNo(const WalkedCase& walked)
      : walked_(walked),
        trace_(walked.trace),
        roles_(walked.roles()),
        end_(dead_end_of(walked)),
        evidence_(walked.evidence(WalkFault::TurnedBack, end_.walk)) {
    if (!end_.ways_on.empty()) evidence_.next = end_.ways_on[0];
  }

  std::optional<WalkEvidence> explain() {
    const std::optional<Success> success = walked_.success();
    if (success && !walked_.broken_rule(success->walk)) return lost_result(*success);
    if (end_.visit >= 0 && !trace_.frame(walked_.visit(end_.visit).frame).returned &&
        !trace_.is_complete) {
      return std::nullopt;
    }
    if (const std::optional<Obstacle> obstacle = find_obstacle(walked_, end_)) {
      blame_test(obstacle->decision);
      // A write was seen to do the harm. A test might be the victim of what also misleads others.
      evidence_.is_cause = evidence_.is_cause && (obstacle->is_the_only_one || evidence_.cell);
      if (!evidence_.is_cause) {
        evidence_.fault = WalkFault::TurnedBack;
        evidence_.lines = {evidence_.test_line};
      }
      return evidence_;
    }
    if (end_.visit < 0 || end_.ways_on.empty()) return std::nullopt;
    if (blame_moves(walked_, end_.visit, evidence_)) return confirmed(WalkFault::MoveNeverTried);
    return early_return();
  }

 private:
  WalkEvidence confirmed(WalkFault fault) {
    evidence_.fault = fault;
    evidence_.is_cause = true;
    return evidence_;
  }

  const Node* last_statement_of(int visit) const {
    const EventSpan span = walked_.events_of(visit);
    for (std::size_t at = span.end; at > span.begin; --at) {
      const Event& event = trace_.events[at - 1];
      if (event.kind == EventKind::Statement && event.frame == walked_.visit(visit).frame)
        return event.node;
    }
    return nullptr;
  }

  /// `return dfs(...)` in the loop over the moves.
  std::optional<WalkEvidence> early_return() {
    const std::vector<int> children = walked_.children_of(end_.visit);
    const Node* last = last_statement_of(end_.visit);
    if (children.size() != 1 || last == nullptr || !ends_the_loop(*last)) return std::nullopt;
    const Node* call = walked_.visit(children[0]).call;
    if (call == nullptr || (last != call && last->parent != call->parent)) return std::nullopt;
    add_line(evidence_, last);
    return confirmed(WalkFault::ReturnsAfterFirstMove);
  }

  static bool ends_the_loop(const Node& statement) {
    return (statement.is(NodeKind::Return) || statement.is(NodeKind::Break)) &&
           enclosing(statement, NodeKind::Loop) != nullptr;
  }

  std::optional<WalkEvidence> lost_result(const Success& success) {
    evidence_.walk = success.walk;
    evidence_.next.reset();
    evidence_.test_line = trace_.events[success.at].node->line;
    if (roles_.flag) {
      for (std::size_t at = success.at, end = walked_.end(); at < end; ++at) {
        const Event& event = trace_.events[at];
        if (event.kind != EventKind::Change || event.slot != roles_.flag->slot ||
            event.value != roles_.flag->before || event.node == nullptr) {
          continue;
        }
        add_line(evidence_, event.node);
        return confirmed(WalkFault::ResultLost);
      }
      return std::nullopt;
    }
    for (int index = success.visit; index >= 0; index = walked_.visit(index).parent) {
      const Visit& visit = walked_.visit(index);
      if (visit.parent >= 0 && trace_.frame(walked_.visit(visit.parent).frame).result > 0) continue;
      const bool is_dropped = visit.call != nullptr &&
                              visit.call->is(NodeKind::ExpressionStatement) &&
                              visit.call->child(0).callee == roles_.search;
      if (!is_dropped) return std::nullopt;
      add_line(evidence_, visit.call);
      return confirmed(WalkFault::ResultLost);
    }
    return std::nullopt;
  }

  void note_values(const Decision& decision, const TestInputs& inputs) {
    const SlotValues values(trace_, decision.last_operand);
    for (const Event* read : cells_read(decision))
      evidence_.values.push_back(named_value(roles_, *read));
    for (const Slot* slot : inputs.slots) {
      const std::optional<std::int64_t> value = latest_value(decision, *slot, values);
      const bool is_new =
          std::ranges::count(evidence_.values, slot->text(), &NamedValue::name) == 0;
      if (value && is_new && evidence_.values.size() < kMaxValuesShown) {
        evidence_.values.push_back(
            {slot->text(), *value, slot->variable->type.kind == TypeKind::Char});
      }
    }
  }

  /// A loop's counter has changed since the last statement began.
  std::optional<std::int64_t> latest_value(const Decision& decision, const Slot& slot,
                                           const SlotValues& values) const {
    for (std::size_t at = decision.events.begin; at < decision.events.end; ++at) {
      const Event& event = trace_.events[at];
      if (event.kind == EventKind::Value && event.slot == &slot) return event.value;
    }
    return values[slot];
  }

  std::vector<const Event*> cells_read(const Decision& decision) const {
    std::vector<const Event*> reads;
    for (std::size_t at = decision.events.begin; at < decision.events.end; ++at) {
      const Event& event = trace_.events[at];
      const auto is_same = [&](const Event* other) { return other->element == event.element; };
      if (event.kind == EventKind::Value && walked_.cell_of(event.element) &&
          std::ranges::none_of(reads, is_same)) {
        reads.push_back(&event);
      }
    }
    return reads;
  }

  void blame_test(const Decision& decision) {
    const TestInputs inputs = inputs_of(*decision.reason, walked_.tracer().watched(), roles_);
    const Node& operand = *trace_.events[decision.last_operand].node;
    evidence_.test_line = operand.line;
    note_values(decision, inputs);
    const std::optional<Cell> next =
        roles_.next_cell(SlotValues(trace_, decision.last_operand), walked_.maze);
    if (next && std::ranges::count(end_.ways_on, *next) > 0) evidence_.next = next;
    if (decision.condition->parent->is(NodeKind::Loop) && !inputs.reads_flag) {
      blame_loop();
      return;
    }
    for (const Event* read : cells_read(decision)) {
      if (blame_data(*read, decision)) return;
    }
    blame_odd_offsets(inputs, true);
    // What is meant to be the steps to spare, and is not, is more suspect than its comparison with
    // 0.
    for (const Node* definition : inputs.definitions) {
      const TestInputs read = inputs_of(*definition, walked_.tracer().watched(), roles_);
      if (!is_statement(*definition) && read.reads_steps() && read.is_computed &&
          !inputs.takes_parity)
        add_line(evidence_, definition);
    }
    add_line(evidence_, &operand);
    add_line(evidence_, decision.reason);
    add_line(evidence_, decision.condition);
    for (const Node* definition : inputs.definitions) add_line(evidence_, definition);

    blame_odd_offsets(inputs, false);
    evidence_.is_cause =
        !inputs.has_unknown && !inputs.reads_flag && holds_its_roles(inputs, decision);
    evidence_.fault = fault_of(inputs);
  }

  WalkFault fault_of(const TestInputs& inputs) const {
    if (end_.visit < 0 && !roles_.starts_at_neighbours) return WalkFault::CutBeforeSearch;
    if (inputs.is_bounds_test()) return WalkFault::BoundsTooTight;
    const bool asks_for_door = !inputs.takes_parity && !inputs.is_computed;
    if (end_.ways_on.empty() && asks_for_door) return WalkFault::DoorNotRecognised;
    if (inputs.reads_cells) return WalkFault::FreeCellRefused;
    return end_.visit < 0 ? WalkFault::CutBeforeSearch : WalkFault::CutInSearch;
  }

  /// A variable may be right on the probes and wrong on this maze.
  bool holds_its_roles(const TestInputs& inputs, const Decision& decision) const {
    const SlotValues values(trace_, decision.last_operand);
    return std::ranges::all_of(inputs.roles, [&](const Role* role) {
      const std::optional<std::int64_t> value = values[*role->slot];
      if (is_fixed(role->quantity))
        return value == fixed_quantity(role->quantity, walked_.maze) + role->offset;
      if (end_.visit < 0) return true;
      const std::optional<std::int64_t> at_entry = walked_.visit(end_.visit).at_entry[*role->slot];
      if (role->quantity == Quantity::Steps)
        return at_entry == std::ssize(end_.walk) - 1 + role->offset;
      const bool is_coordinate = role->quantity == Quantity::Row || role->quantity == Quantity::Col;
      return !is_coordinate || value == at_entry;
    });
  }

  /// The test may have been written for another offset. A count of walls has no other use than to
  /// start at 0, so that is the likelier fault.
  void blame_odd_offsets(const TestInputs& inputs, bool of_walls) {
    for (const Role* role : inputs.roles) {
      if (!is_fixed(role->quantity) || has_usual_offset(*role) ||
          of_walls != (role->quantity == Quantity::Walls))
        continue;
      for (const Node* writer : writers_of(walked_.tracer().watched(), *role->slot)) {
        if (writer->parent->text != "++" && writer->parent->text != "+=")
          add_line(evidence_, writer);
      }
    }
  }

  bool has_usual_offset(const Role& role) const {
    using enum Quantity;
    constexpr int kStartAndDoor = 2;
    if (role.quantity == OpenCells) return role.offset == 0 || role.offset == -kStartAndDoor;
    const Role* axis = nullptr;
    if (role.quantity == DoorRow || role.quantity == StartRow) axis = roles_.find(Row);
    if (role.quantity == DoorCol || role.quantity == StartCol) axis = roles_.find(Col);
    return role.offset == (axis != nullptr ? axis->offset : 0);
  }

  void blame_loop() {
    if (end_.visit >= 0 && blame_moves(walked_, end_.visit, evidence_))
      confirmed(WalkFault::MoveNeverTried);
  }

  /// The next write of the same call, if it frees another cell than `mark` took, while `mark` is on
  /// the walk as it should be.
  const Node* unmark_that_misses(const Event& mark) const {
    const int visit = walked_.visit_at(mark);
    const std::vector<int> children = walked_.children_of(visit);
    const auto is_marked_one = [&](int other) {
      return walked_.cell_of(mark.element) == walked_.cell_of(other);
    };
    if (!is_marked_one(visit) && std::ranges::none_of(children, is_marked_one)) return nullptr;
    const Event* end = trace_.events.data() + trace_.frame(mark.frame).end;
    for (const Event& event : std::span(&mark + 1, end)) {
      if (event.kind != EventKind::Write || event.frame != mark.frame ||
          event.element.array != mark.element.array)
        continue;
      return event.value != mark.value ? event.node : nullptr;
    }
    return nullptr;
  }

  void blame_missing_unmark(const Node& mark) {
    if (roles_.recursive_calls.empty()) return;
    const Node* last_call = roles_.recursive_calls.back();
    const bool writes_again = std::ranges::any_of(subtree(*roles_.search), [&](const Node* part) {
      return part->id > mark.id && is_written(*part) &&
             root_variable(*part) == root_variable(mark) && !is_within(*part, mark);
    });
    if (writes_again || last_call->id < mark.id || !is_within(mark, *roles_.search)) return;
    evidence_.flaw = LineFlaw::NeverUnmarked;
    add_line(evidence_, last_call);
  }

  /// False if the element is as it should be, or is not the one that the test should have read.
  bool blame_data(const Event& read, const Decision& decision) {
    const std::optional<Cell> cell = walked_.cell_of(read.element);
    const bool is_current = cell == end_.walk.back();
    if (!cell || (!is_current && std::ranges::count(end_.ways_on, *cell) == 0)) return false;
    if (!is_current) evidence_.next = cell;
    const Event* write = last_write(trace_, read.element, {walked_.begin, decision.last_operand});
    const std::optional<Marks>& marks = roles_.marks;
    if (!marks || marks->array != read.element.array) return false;
    const bool is_grid = roles_.grid && roles_.grid->array == marks->array;
    const bool is_door = cell == roles_.goal(walked_.maze);
    std::int64_t untouched = marks->free;
    if (is_grid && is_door) untouched = roles_.grid->door.value_or(untouched);
    // Marks that are not 0 at first may be the very fault.
    if (read.value == untouched) return !is_grid && untouched != 0;
    const bool by_search =
        write != nullptr && write->kind == EventKind::Write && walked_.visit_at(*write) >= 0;
    if (!by_search)
      return !is_grid ||
             (write != nullptr && write->kind == EventKind::Write && write->value != 'S');
    evidence_.cell = cell;
    evidence_.write_line = write->node->line;
    const Node* miss = is_current ? nullptr : unmark_that_misses(*write);
    add_line(evidence_, miss);
    if (miss != nullptr) evidence_.flaw = LineFlaw::WrongWrite;
    add_line(evidence_, write->node);
    if (is_current) add_line(evidence_, read.node);
    if (!is_current && miss == nullptr) blame_missing_unmark(*write->node);
    confirmed(is_current ? WalkFault::CellOverwritten : WalkFault::MarkLeftBehind);
    return true;
  }

  const WalkedCase& walked_;
  const Trace& trace_;
  const Roles& roles_;
  DeadEnd end_;
  WalkEvidence evidence_;
};

}  // namespace

std::optional<WalkEvidence> explain_false_no(const WalkedCase& walked) {
  return walked.has_cells() ? FalseNo(walked).explain() : std::nullopt;
}

}  // namespace tempter
