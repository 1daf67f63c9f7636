#include <algorithm>
#include <utility>

#include "judge/explain/outline/queries.h"
#include "judge/maze/cuts/reader.h"

namespace tempter::cuts {
namespace {

const Node* first_return_in(const Node& statement) {
  for (const Node* node : subtree(statement)) {
    if (node->is(NodeKind::Return)) return node;
  }
  return nullptr;
}

}  // namespace

Term Reader::follow(const Node& statement, bool search_follows) {
  if (is_done_) return Term::number(0);
  if (!statement.is(NodeKind::Block)) statement_ = &statement;
  if (activations_.back().caller == nullptr) search_follows_ = search_follows;
  switch (statement.kind) {
    case NodeKind::Block:
      return follow_block(statement, search_follows);
    case NodeKind::If:
      return follow_if(statement, search_follows);
    case NodeKind::Loop:
      return follow_loop(statement, search_follows);
    case NodeKind::Return:
      follow_return(statement);
      break;
    case NodeKind::OtherStatement:
      if (in_search_ && statement.text == "throw") note_win(statement, Term::number(1));
      if (is_jump(statement)) break;
      if (statement.text == "label" || flow_.leads_to_search(statement))
        return follow_block(statement, search_follows);
      return pass_over(statement, search_follows);
    case NodeKind::Declaration:
    case NodeKind::ExpressionStatement:
      for (const Node* part : statement.children) value_of(*part);
      break;
    case NodeKind::Function:
    case NodeKind::Class:
    case NodeKind::Break:
    case NodeKind::Continue:
      break;
    default:
      value_of(statement);
  }
  return Term::number(is_jump(statement) ? 1 : 0);
}

Term Reader::follow_block(const Node& block, bool search_follows) {
  const std::size_t count = block.children.size();
  std::vector<bool> follows(count + 1, search_follows);
  for (std::size_t index = count; index-- > 0;) {
    const Node& part = block.child(index);
    follows[index] = flow_.leads_to_search(part) || (follows[index + 1] && falls_through(part));
  }
  const std::size_t outer_guards = guards_.size();
  Term jumps = Term::number(0);
  for (std::size_t index = 0; index < count && !jumps.is(1); ++index) {
    const Term here = follow(block.child(index), follows[index + 1]);
    if (!here.is_number()) guards_.push_back({here.negation(), false});
    jumps = Term::apply("||", {jumps, here});
  }
  guards_.resize(outer_guards);
  return jumps;
}

Term Reader::follow_branch(const Node& branch, const Guard& guard, bool search_follows) {
  if (guard.holds.is(0)) return Term::number(0);
  guards_.push_back(guard);
  const Term jumps = follow(branch, search_follows);
  guards_.pop_back();
  return jumps;
}

Term Reader::follow_if(const Node& statement, bool search_follows) {
  const std::size_t wins_at_start = reading_.wins.size();
  const Term holds = truth_of(statement.child(0));
  const Node& then = statement.child(1);
  const Node& otherwise = statement.child(2);
  const auto reaches = [&](const Node& branch) {
    return flow_.leads_to_search(branch) || (search_follows && falls_through(branch));
  };
  const bool stops_search = reaches(then) != reaches(otherwise);
  const bool gives_up_if = stops_search ? !reaches(then) : !flow_.leads_to_search(then);
  const bool is_fork =
      !is_done_ && looks_for_forks() && !holds.is_number() &&
      (stops_search || flow_.leads_to_search(then) != flow_.leads_to_search(otherwise));
  const Node& giving_up = gives_up_if ? then : otherwise;
  const std::size_t fork = reading_.forks.size();
  const bool is_recorded = is_fork && !is_sure_win(giving_up);
  if (is_recorded) {
    Fork& added = reading_.forks.emplace_back(fork_at(statement.child(0), holds, gives_up_if));
    added.is_for_one_move = added.is_for_one_move || !stops_search;
    added.may_still_win = reading_.wins.size() > wins_at_start;
    if (falls_through(giving_up)) added.passed_over = gives_up_if ? &otherwise : &then;
  }

  // The branch that goes on searching is no more enclosed than the code after `if (...) return;`.
  const auto follow_when = [&](bool outcome) {
    const std::size_t wins = reading_.wins.size();
    const bool encloses = !is_fork || !stops_search || outcome == gives_up_if;
    const Term jumps = follow_branch(
        outcome ? then : otherwise, {outcome ? holds : holds.negation(), encloses}, search_follows);
    if (is_recorded && outcome == gives_up_if && reading_.wins.size() > wins)
      reading_.forks[fork].may_still_win = true;
    return jumps;
  };
  const Variables::Values before = variables_.values();
  const int moves_before = moves_made_;
  const Term then_jumps = follow_when(true);
  const Variables::Values after_then = variables_.values();
  const int moves_after_then = std::exchange(moves_made_, moves_before);
  variables_.restore(before);
  const Term else_jumps = follow_when(false);
  if (!then_jumps.is(1)) {
    moves_made_ = std::max(moves_made_, moves_after_then);
    variables_.merge(else_jumps.is(1) ? Term::number(1) : holds, after_then);
  }
  return Term::apply("?:", {holds, then_jumps, else_jumps});
}

Term Reader::follow_loop(const Node& loop, bool search_follows) {
  if (!flow_.leads_to_search(loop)) return pass_over(loop, search_follows);
  const std::set<const Variable*> written = flow_.written_in(loop);
  variables_.forget(written);
  if (&loop == roles_.case_loop) has_passed_a_loop_ = false;
  const int step = in_search_ ? 1 : 0;
  loops_in_search_ += step;
  // A helper in the condition may read the maze, or do the whole case.
  if (in_search_ && looks_for_forks() && loop.text != "do" && condition_of(loop) != nullptr) {
    // It only keeps moves from being made. What is not understood in it counts the moves.
    Fork& fork =
        reading_.forks.emplace_back(fork_at(loop.child(1), truth_of(loop.child(1)), false));
    fork.may_still_win = true;
  } else if (loop.text != "do") {
    value_of(loop.child(1));
  }
  follow(body_of(loop), false);
  loops_in_search_ -= step;
  variables_.forget(written);
  return Term::number(0);
}

/// For a loop or a switch that does not search. All that it writes becomes unknown.
Term Reader::pass_over(const Node& statement, bool search_follows) {
  const std::set<const Variable*> written = flow_.written_in(statement);
  const Node* exit = first_return_in(statement);
  const std::size_t wins = reading_.wins.size();
  variables_.forget(written);
  if (statement.is(NodeKind::Loop)) has_passed_a_loop_ = true;
  if (in_search_ && looks_for_forks() && statement.is(NodeKind::Loop)) {
    // It may be the door test, made on each neighbour.
    ++passing_over_;
    ++loops_in_search_;
    follow(body_of(statement), false);
    --loops_in_search_;
    --passing_over_;
    variables_.forget(written);
  }
  if (exit == nullptr) return Term::number(0);

  const Node* test = enclosing(*exit, NodeKind::If);
  const Node& shown = test != nullptr && is_within(*test, statement) ? test->child(0) : *exit;
  const Node* helper =
      activations_.back().caller != nullptr ? activations_.back().function : nullptr;
  const Term leaves =
      Term::unknown(kOwnFunction, helper != nullptr ? helper->text : outline_.text_of(shown))
          .truth()
          .written_at(shown);
  activations_.back().returns.emplace_back(leaves, leaves);
  if (in_search_ && looks_for_forks() && search_follows && reading_.wins.size() == wins)
    reading_.forks.push_back(fork_at(shown, leaves, true));
  return leaves;
}

void Reader::follow_return(const Node& statement) {
  const Node& result = statement.child(0);
  Term value = value_of(result);
  const Node* function = activations_.back().function;
  if (function != nullptr) value = converted(value, function->type);
  if (function == roles_.search && !result.is(NodeKind::Empty) && !flow_.leads_to_search(result) &&
      !value.is(failure_)) {
    note_win(statement, value);
  }
  Term taken = Term::number(1);
  for (std::size_t index = activations_.back().first_guard; index < guards_.size(); ++index) {
    if (guards_[index].encloses) taken = Term::apply("&&", {taken, guards_[index].holds});
  }
  activations_.back().returns.emplace_back(taken, value);
}

}  // namespace tempter::cuts
