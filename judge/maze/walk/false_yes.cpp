#include "judge/maze/walk/false_yes.h"

#include <algorithm>

#include "judge/explain/outline/queries.h"

namespace tempter {

FalseYes::FalseYes(const WalkedCase& walked, Success success, BrokenRule broken)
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

WalkEvidence FalseYes::explain() {
  evidence_.is_cause = blame();
  if (!evidence_.is_cause) {
    evidence_.flaw = LineFlaw::None;
    evidence_.lines = {trace_.events[success_.at].node->line};
  }
  return evidence_;
}

bool FalseYes::blame() {
  switch (evidence_.fault) {
    case WalkFault::WrongTime:
      return blame_time();
    case WalkFault::NotAtDoor:
      return blame_ending();
    case WalkFault::ThroughDoor:
      return blame_passing_the_door();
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

bool FalseYes::blame(LineFlaw flaw, const std::vector<const Node*>& nodes) {
  evidence_.flaw = flaw;
  for (const Node* node : nodes) add_line(evidence_, node);
  return !evidence_.lines.empty();
}

TestInputs FalseYes::inputs(const Node& node) const {
  return inputs_of(node, walked_.tracer().watched(), roles_);
}

void FalseYes::find_step_events() {
  if (step_ == 0) return;
  const int from = chain_[step_ - 1];
  const int to = step_ < chain_.size() ? chain_[step_] : -1;
  const std::size_t call = to >= 0 ? walked_.events_of(to).begin : success_.at;
  step_events_ = {from >= 0 ? walked_.events_of(from).begin : walked_.begin, success_.at + 1};
  for (const int sibling : from >= 0 ? walked_.children_of(from) : std::vector<int>()) {
    if (walked_.events_of(sibling).end <= call) step_events_.begin = walked_.events_of(sibling).end;
  }
  if (to < 0) return;
  // The visit's own tests end where it begins to look at other cells.
  for (std::size_t at = call + 1; at <= success_.at; ++at) {
    const Event& event = trace_.events[at];
    if (event.kind != EventKind::Statement || !makes_moves(*event.node)) continue;
    step_events_.end = at;
    break;
  }
}

const Node* FalseYes::step_call() const {
  return step_ < chain_.size() ? walked_.visit(chain_[step_]).call
                               : trace_.events[success_.at].node;
}

bool FalseYes::is_at_the_top(const Node& test) const {
  const Node* statement = statement_of(test);
  return statement != nullptr && is_within(*statement, *roles_.search) &&
         enclosing(*statement, NodeKind::Loop) == nullptr && !makes_moves(*statement);
}

bool FalseYes::makes_moves(const Node& statement) const {
  return std::ranges::any_of(roles_.recursive_calls, [&](const Node* call) {
    return is_within(*call, statement) &&
           !(statement.is(NodeKind::If) && is_within(*call, statement.child(2)));
  });
}

std::optional<WalkEvidence> explain_false_yes(const WalkedCase& walked) {
  const std::optional<Success> success = walked.success();
  if (!success || success->walk[0] != walked.roles().origin(walked.maze)) return std::nullopt;
  std::optional<BrokenRule> broken = walked.broken_rule(success->walk);
  if (!broken) return std::nullopt;
  // To pass the door does no harm unless the walk is accepted somewhere else.
  if (broken->fault == WalkFault::ThroughDoor &&
      success->walk.back() != walked.roles().goal(walked.maze)) {
    broken = BrokenRule{WalkFault::NotAtDoor, success->walk.size() - 1};
  }
  if (broken->fault == WalkFault::ThroughDoor) {
    // Many rely on the door's mark to keep the walk from coming back to it. If that mark or its
    // test is there and fails, or no cell is marked at all, the fault is in the marks.
    WalkEvidence return_to_door =
        FalseYes(walked, *success, {WalkFault::OntoOwnCell, success->walk.size() - 1}).explain();
    const bool is_tested =
        return_to_door.flaw == LineFlaw::TestPasses && !return_to_door.values.empty();
    if (is_tested || return_to_door.flaw == LineFlaw::WrongWrite ||
        return_to_door.flaw == LineFlaw::NeverMarked ||
        return_to_door.flaw == LineFlaw::MarkSkipped)
      return return_to_door;
  }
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
