// Why the program says YES where no path exists: the first step of its walk that breaks a rule, and
// the line that should have stopped that step.
#include <algorithm>

#include "explain/outline/queries.h"
#include "oracle/geometry.h"
#include "problems/bone/walk/test_inputs.h"
#include "problems/bone/walk/walk.h"

namespace tempter {
namespace {

class FalseYes {
 public:
  FalseYes(const WalkedCase& walked, Success success, BrokenRule broken)
      : walked_(walked),
        trace_(walked.trace),
        roles_(walked.roles()),
        success_(std::move(success)),
        step_(broken.step),
        cell_(success_.walk[step_]),
        evidence_(walked.evidence(broken.fault, success_.walk)) {
    evidence_.walk.resize(step_ + 1);
    for (int index = success_.visit; index >= 0; index = walked.visit(index).parent)
      chain_.insert(chain_.begin(), index);
    if (roles_.starts_at_neighbours) chain_.insert(chain_.begin(), -1);
    find_step_events();
  }

  WalkEvidence explain() {
    evidence_.is_cause = blame();
    if (!evidence_.is_cause) {
      evidence_.flaw = LineFlaw::None;
      evidence_.lines = {trace_.events[success_.at].node->line};
    }
    return evidence_;
  }

 private:
  bool blame() {
    switch (evidence_.fault) {
      case WalkFault::WrongTime:
        return blame_time();
      case WalkFault::NotAtDoor:
      case WalkFault::ThroughDoor:
        return blame_door_test();
      case WalkFault::NotAStep:
        return chain_[step_ - 1] >= 0 && blame_moves(walked_, chain_[step_ - 1], evidence_);
      case WalkFault::OffTheGrid:
        return blame_bounds();
      case WalkFault::ThroughWall:
        return blame_wall();
      default:
        return blame_marks();
    }
  }

  bool blame(LineFlaw flaw, const std::vector<const Node*>& nodes) {
    evidence_.flaw = flaw;
    for (const Node* node : nodes) add_line(evidence_, node);
    return !evidence_.lines.empty();
  }

  TestInputs inputs(const Node& node) const {
    return inputs_of(node, walked_.tracer().watched(), roles_);
  }

  /// The tests of a step are made before the call, or at the beginning of the visit that it makes.
  void find_step_events() {
    if (step_ == 0) return;
    const int from = chain_[step_ - 1];
    const int to = step_ < chain_.size() ? chain_[step_] : -1;
    const std::size_t call = to >= 0 ? walked_.events_of(to).begin : success_.at;
    step_events_ = {from >= 0 ? walked_.events_of(from).begin : walked_.begin, success_.at + 1};
    for (const int sibling : from >= 0 ? walked_.children_of(from) : std::vector<int>()) {
      if (walked_.events_of(sibling).end <= call)
        step_events_.begin = walked_.events_of(sibling).end;
    }
    if (to < 0) return;
    // The visit's own tests end where it begins to look at other cells.
    for (std::size_t at = call + 1; at <= success_.at; ++at) {
      const Event& event = trace_.events[at];
      const bool moves_on = event.kind == EventKind::Statement &&
                            std::ranges::any_of(roles_.recursive_calls, [&](const Node* next) {
                              return is_within(*next, *event.node);
                            });
      if (!moves_on) continue;
      step_events_.end = at;
      break;
    }
  }

  const Node* step_call() const {
    return step_ < chain_.size() ? walked_.visit(chain_[step_]).call
                                 : trace_.events[success_.at].node;
  }

  /// The reads of `array` for this step: of the cell itself if there is one, or else any.
  std::vector<const Event*> reads_of(const CellArray& array) const {
    std::vector<const Event*> of_cell;
    std::vector<const Event*> any;
    for (std::size_t at = step_events_.end; at > step_events_.begin; --at) {
      const Event& event = trace_.events[at - 1];
      if (event.kind != EventKind::Value || event.element.array != array.array) continue;
      (walked_.cell_of(event.element) == cell_ ? of_cell : any).push_back(&event);
    }
    return of_cell.empty() ? any : of_cell;
  }

  bool blame_reads(const std::vector<const Event*>& reads) {
    if (reads.empty()) return blame(LineFlaw::TestMissing, {step_call()});
    evidence_.values = {named_value(roles_, *reads[0])};
    // The test for the door reads the grid too.
    for (const bool for_door : {false, true}) {
      for (const Event* read : reads) {
        const auto is_door = [](const Node* other) { return other->value == 'D'; };
        if (std::ranges::any_of(read->node->parent->children, is_door) == for_door)
          add_line(evidence_, read->node);
      }
    }
    return blame(LineFlaw::TestPasses, {});
  }

  /// The writes to the cell's element since the case began, up to the step's tests.
  std::vector<const Event*> writes_to_cell(const CellArray& array, std::size_t end) const {
    std::vector<const Event*> writes;
    for (const Event& event : std::span(trace_.events).first(end).subspan(walked_.begin)) {
      if (event.kind == EventKind::Write && event.element.array == array.array &&
          walked_.cell_of(event.element) == cell_) {
        writes.push_back(&event);
      }
    }
    return writes;
  }

  std::size_t index_of(const Event* event) const {
    return static_cast<std::size_t>(event - trace_.events.data());
  }

  /// The guards of the statement that reports success, and that statement.
  std::vector<const Node*> success_tests() const {
    const Node& statement = *trace_.events[success_.at].node;
    std::vector<const Node*> tests = guards_of(statement);
    for (const Node* part : subtree(statement)) {
      if ((is_comparison(*part) || is_logical(*part)) && !is_logical(*part->parent))
        tests.insert(tests.begin(), part);
    }
    return tests;
  }

  void note_slots(const TestInputs& read) {
    const SlotValues values(trace_, success_.at);
    for (const Slot* slot : read.slots) {
      const std::optional<std::int64_t> value = values[*slot];
      if (value && std::ranges::count(evidence_.values, slot->text(), &NamedValue::name) == 0) {
        evidence_.values.push_back({slot->text(), *value});
      }
    }
  }

  bool blame_time() {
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

  bool blame_door_test() {
    using enum Quantity;
    const bool ends_elsewhere = evidence_.fault == WalkFault::NotAtDoor;
    for (const Node* test : success_tests()) {
      const TestInputs read = inputs(*test);
      if (read.has_unknown || (ends_elsewhere && read.is_computed)) return false;
      if (!read.reads_cells && !read.has_any({Row, Col, Index, NextRow, NextCol, NextIndex}))
        continue;
      add_line(evidence_, test);
      if (!ends_elsewhere) continue;
      note_slots(read);
      // The test may be right, and what it takes for the door's place wrong.
      for (const Role* role : read.roles) {
        if (!is_fixed(role->quantity) || role->quantity == Time) continue;
        for (const Node* writer : writers_of(walked_.tracer().watched(), *role->slot)) {
          const Node* value = assigned_value(*writer);
          if (value == nullptr || !value->value) add_line(evidence_, writer);
        }
      }
    }
    if (ends_elsewhere)
      return blame(evidence_.lines.empty() ? LineFlaw::TestMissing : LineFlaw::TestPasses,
                   success_tests());
    // Another test of the door may be meant to end the walk there.
    const int at_door = chain_[step_ - 1];
    if (at_door < 0) return false;
    for (const Decision& decision :
         decisions_in(trace_, walked_.visit(at_door).frame,
                      {walked_.events_of(at_door).begin, step_events_.end})) {
      const TestInputs read = inputs(*decision.condition);
      const auto names_door = [](const Node* part) { return part->value == 'D'; };
      if ((read.has_any({DoorRow, DoorCol, DoorIndex}) && !read.is_computed &&
           !read.takes_parity) ||
          std::ranges::any_of(subtree(*decision.condition), names_door)) {
        add_line(evidence_, decision.condition);
      }
    }
    return blame(LineFlaw::TestMissing, {});
  }

  /// A test at the top of the search function, made by the visit from which the step is taken.
  bool tests_the_cell_before(const Event& event) const {
    const Node* statement = statement_of(*event.node);
    if (walked_.visit_at(event) != chain_[step_ - 1] || statement == nullptr ||
        !is_within(*statement, *roles_.search))
      return false;
    return enclosing(*statement, NodeKind::Loop) == nullptr &&
           std::ranges::none_of(roles_.recursive_calls,
                                [&](const Node* call) { return is_within(*call, *statement); });
  }

  bool blame_bounds() {
    using enum Quantity;
    const bool is_row = cell_.row < 0 || cell_.row >= walked_.maze.rows();
    const bool is_beyond = (is_row ? cell_.row : cell_.col) >= 0;
    std::vector<const Node*> on_this_side;
    std::vector<const Node*> others;
    bool meets_border = false;
    for (std::size_t at = step_events_.begin; at < step_events_.end; ++at) {
      const Event& event = trace_.events[at];
      if (event.kind != EventKind::Value || event.slot != nullptr) continue;
      const bool is_chain = is_logical(*event.node) && !event.node->child(0).has_own_text;
      if (!is_comparison(*event.node) && !is_chain) continue;
      const TestInputs read = inputs(*event.node);
      if (!read.is_bounds_test()) continue;
      if (read.has_unknown) return false;
      if (tests_the_cell_before(event)) continue;
      const bool on_axis = is_row ? read.has_any({Row, NextRow}) : read.has_any({Col, NextCol});
      const bool on_side = is_chain || is_beyond == (read.has_any({Rows, Cols}) || read.reads_size);
      (on_axis && on_side ? on_this_side : others).push_back(event.node);
    }
    const std::vector<const Event*> reads =
        roles_.grid ? reads_of(*roles_.grid) : std::vector<const Event*>();
    if (!reads.empty() && walked_.cell_of(reads[0]->element) == cell_)
      evidence_.values = {named_value(roles_, *reads[0])};
    if (!on_this_side.empty()) return blame(LineFlaw::TestPasses, on_this_side);
    // A border of walls takes the place of a bounds test, and then the fault is in that border.
    for (const Event& event : trace_.events) {
      const std::optional<Cell> cell = walked_.cell_of(event.element);
      meets_border =
          meets_border || (cell && !contains(walked_.maze, *cell) && walked_.visit_at(event) < 0);
    }
    if (meets_border) return false;
    if (!evidence_.values.empty() && (others.empty() || step_ + 1 == success_.walk.size()))
      add_line(evidence_, reads[0]->node);
    return blame(LineFlaw::TestMissing, others.empty() ? std::vector{step_call()} : others);
  }

  bool blame_wall() {
    if (!roles_.grid) return false;
    const std::vector<const Event*> reads = reads_of(*roles_.grid);
    const std::size_t tested = reads.empty() ? step_events_.begin : index_of(reads.back());
    const std::vector<const Event*> writes = writes_to_cell(*roles_.grid, tested);
    if (!writes.empty() && walked_.visit_at(*writes.back()) >= 0 &&
        writes.back()->value != roles_.grid->wall) {
      return blame(LineFlaw::Erases, {writes.back()->node});
    }
    const bool reads_a_wall = reads.empty() || walked_.cell_of(reads[0]->element) != cell_ ||
                              reads.back()->value == roles_.grid->wall;
    return reads_a_wall && blame_reads(reads);
  }

  /// No call or parameter could hold the cells of the walk.
  bool keeps_no_marks() const {
    const auto has_role = [&](const Variable* parameter) {
      return std::ranges::any_of(
          roles_.numbers, [&](const Role& role) { return role.slot->variable == parameter; });
    };
    return std::ranges::all_of(parameters_of(*roles_.search), has_role) &&
           std::ranges::none_of(subtree(*roles_.search), [&](const Node* part) {
             return (part->is(NodeKind::Call) && part->callee == nullptr &&
                     !part->text.ends_with("abs")) ||
                    (is_written(*part) && walked_.tracer().watched().slot_of(*part) == nullptr &&
                     !part->is(NodeKind::List));
           });
  }

  bool blame_marks() {
    const bool is_start = evidence_.fault == WalkFault::OntoStartAgain;
    if (!roles_.marks) return keeps_no_marks() && blame(LineFlaw::NeverMarked, {step_call()});
    const Marks& marks = *roles_.marks;
    const std::vector<const Event*> reads = reads_of(marks);
    const bool reads_cell = !reads.empty() && walked_.cell_of(reads[0]->element) == cell_;
    std::vector<const Event*> writes =
        writes_to_cell(marks, reads_cell ? index_of(reads.back()) : step_events_.begin);
    const auto is_mark = [&](const Event* write) {
      return write->value != marks.free && write->value != 'S';
    };
    if (!writes.empty() && is_mark(writes.back())) {
      // Something unseen, such as memset, has wiped it.
      if (reads_cell && reads.back()->value != writes.back()->value) return false;
      blame_reads(reads);
      add_line(evidence_, writes.back()->node);
      return true;
    }
    const std::size_t first =
        static_cast<std::size_t>(std::ranges::find(success_.walk, cell_) - success_.walk.begin());
    const std::size_t entered =
        chain_[first] >= 0 ? walked_.events_of(chain_[first]).begin : walked_.search_begin();
    if (std::ranges::any_of(writes, is_mark) && index_of(writes.back()) > entered)
      return blame(LineFlaw::Erases, {writes.back()->node});

    // A statement that is meant to mark it, and misses.
    for (std::size_t at = walked_.begin; at < step_events_.begin + 1; ++at) {
      const Event& event = trace_.events[at];
      if (event.kind != EventKind::Write || event.element.array != marks.array) continue;
      const int visit = walked_.visit_at(event);
      const Node* statement = statement_of(*event.node);
      const Node* first_call = walked_.visits[0].call;
      const bool before_search =
          visit < 0 && first_call != nullptr && statement != nullptr &&
          enclosing(*statement, NodeKind::Loop) == enclosing(*first_call, NodeKind::Loop);
      if (is_start ? before_search : visit >= 0) add_line(evidence_, event.node);
    }
    if (!evidence_.lines.empty() &&
        (is_start || !marks.marking.empty() || evidence_.lines.size() > 1))
      return blame(LineFlaw::WrongWrite, {});
    evidence_.lines.clear();
    const auto in_search = [&](const Node* node) { return is_within(*node, *roles_.search); };
    const bool marks_others = std::ranges::any_of(marks.marking, in_search);
    return blame(LineFlaw::NeverMarked,
                 {is_start && marks_others ? walked_.visits[0].call : step_call()});
  }

  const WalkedCase& walked_;
  const Trace& trace_;
  const Roles& roles_;
  Success success_;
  std::size_t step_;
  Cell cell_;
  WalkEvidence evidence_;
  /// The visit of each cell of the walk, or -1. A door that is seen from beside it has none.
  std::vector<int> chain_;
  EventSpan step_events_;
};

}  // namespace

std::optional<WalkEvidence> explain_false_yes(const WalkedCase& walked) {
  const std::optional<Success> success = walked.success();
  if (!success || success->walk[0] != walked.roles().origin(walked.maze)) return std::nullopt;
  const std::optional<BrokenRule> broken = walked.broken_rule(success->walk);
  if (!broken) return std::nullopt;
  return FalseYes(walked, *success, *broken).explain();
}

std::optional<WalkEvidence> explain_endless_walk(const WalkedCase& walked) {
  if (walked.visits.empty() || !walked.has_cells()) return std::nullopt;
  const int last = static_cast<int>(walked.visits.size()) - 1;
  if (walked.visit(last).depth <= 2 * limits::kMaxCells) return std::nullopt;
  Success deepest{last, walked.events_of(last).begin, walked.walk_to(last)};
  const std::optional<BrokenRule> broken = walked.broken_rule(deepest.walk);
  if (!broken || broken->fault == WalkFault::ThroughDoor) return std::nullopt;
  WalkEvidence evidence = FalseYes(walked, std::move(deepest), *broken).explain();
  evidence.never_ends = true;
  return evidence.is_cause ? std::optional(evidence) : std::nullopt;
}

}  // namespace tempter
