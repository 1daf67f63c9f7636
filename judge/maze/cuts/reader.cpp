#include "judge/maze/cuts/reader.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/explain/outline/queries.h"

namespace tempter::cuts {
namespace {

/// Helpers are small, and each level can multiply the work.
constexpr std::size_t kMostNestedCalls = 8;
constexpr std::size_t kMostTranslations = 50'000;

/// A flag that is set beside such a text only says that the case has been answered.
bool prints_no(const Node& branch) {
  return std::ranges::any_of(branch.children, [](const Node* statement) {
    return statement->is(NodeKind::ExpressionStatement) &&
           std::ranges::any_of(subtree(*statement), [](const Node* part) {
             return part->is(NodeKind::Text) && has_text(part->text, "NO");
           });
  });
}

}  // namespace

Reader::Reader(const Tracer& tracer, const Roles& roles)
    : tracer_(tracer),
      outline_(tracer.outline()),
      roles_(roles),
      flow_(outline_, *roles.search),
      variables_(tracer, roles),
      written_in_search_(flow_.written_in(body_of(*roles.search))) {
  find_flag();
  find_unnamed_moves();
  // A search that returns a length may say "none" with -1 or with a large number.
  const Node& body = body_of(*roles.search);
  if (!body.children.empty() && body.children.back()->is(NodeKind::Return)) {
    const std::int64_t last = body.children.back()->child(0).value.value_or(0);
    if (last != 1) failure_ = last;
  }
}

/// A cut that is far too eager lets no probe win, and then no flag was seen to change.
void Reader::find_flag() {
  if (roles_.flag) {
    flag_ = {roles_.flag->slot->variable, roles_.flag->slot->selector};
    unset_flag_ = roles_.flag->before;
    return;
  }
  for (const Node* node : subtree(*roles_.search)) {
    if (!node->is(NodeKind::Assignment, "=") || !node->child(1).value) continue;
    const Slot* slot = tracer_.watched().slot_of(node->child(0));
    if (slot == nullptr || roles_.role_of(slot) != nullptr ||
        is_within(*slot->variable->scope, *roles_.search))
      continue;
    flag_ = {slot->variable, slot->selector};
    unset_flag_ = node->child(1).value == 0 ? 1 : 0;
    return;
  }
}

void Reader::find_unnamed_moves() {
  if (roles_.recursive_calls.size() != 1) return;
  const std::vector<const Variable*> parameters = parameters_of(*roles_.search);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Role* role = variables_.role_at({parameters[index], ""});
    const Node* argument = argument_for(*roles_.recursive_calls[0], index);
    const bool is_cell =
        role != nullptr && (role->quantity == Quantity::Row || role->quantity == Quantity::Col ||
                            role->quantity == Quantity::Index);
    if (!is_cell || argument == nullptr || !argument->is(NodeKind::Binary) ||
        !argument->has_own_text)
      continue;
    std::string source(outline_.text_of(*argument));
    std::erase(source, ' ');
    unnamed_moves_[source] = role;
  }
}

Reading Reader::read() {
  const Node& start = starting_point(outline_, *roles_.first_calls.front());
  const bool is_file = start.is(NodeKind::File);
  activations_.push_back({is_file ? nullptr : &start});
  reading_.followed = {nullptr, &start};
  follow_block(is_file ? start : body_of(start), false);
  reading_.meanings = variables_.meanings_used();
  return std::move(reading_);
}

Term Reader::value_of_own_call(const Node& call) {
  if (call.callee == roles_.search) {
    if (in_search_) {
      for (const Node* argument : call.children) value_of(*argument);
      ++moves_made_;
    } else if (!is_done_) {
      enter_search(call);
    }
    return Term::number(failure_);
  }
  const bool is_recursive =
      std::ranges::count(activations_, call.callee, &Activation::function) > 0;
  if (!is_recursive && activations_.size() < kMostNestedCalls &&
      reading_.translations.size() < kMostTranslations) {
    return written_out(call);
  }
  const Term result = unknown(kOwnFunction, call);
  variables_.forget(flow_.written_in(call));
  return result;
}

Term Reader::written_out(const Node& call) {
  const std::vector<const Variable*> parameters = parameters_of(*call.callee);
  std::vector<Parts> arguments(parameters.size());
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (const Node* argument = argument_for(call, index)) arguments[index] = parts_of(*argument);
  }
  for (std::size_t index = 0; index < parameters.size(); ++index)
    assign(parameters[index], arguments[index]);

  const Node* const statement = statement_;
  const Node* caller = activations_.back().caller;
  if (caller == nullptr && !flow_.is_on_the_way(call.callee)) caller = statement;
  if (caller == nullptr) reading_.followed.insert(call.callee);
  activations_.push_back({call.callee, caller, guards_.size()});
  const Node& body = body_of(*call.callee);
  if (body.is(NodeKind::Block)) {
    follow(body, false);
  } else {
    activations_.back().returns.emplace_back(Term::number(1), value_of(body));
  }
  const std::vector<std::pair<Term, Term>> returns = std::move(activations_.back().returns);
  activations_.pop_back();
  statement_ = statement;

  // What it wrote before an early return was not kept, nor what it wrote through a parameter.
  if (returns.size() > (falls_through(body) ? 0 : 1)) variables_.forget(flow_.written_in(body));
  for (const Node* argument : call.children) variables_.forget(flow_.written_in(*argument));

  Term result = Term::unknown(kOwnFunction, outline_.text_of(call));
  for (auto last = returns.rbegin(); last != returns.rend(); ++last) {
    const bool is_final =
        last == returns.rbegin() && (!body.is(NodeKind::Block) || !falls_through(body));
    result = is_final ? last->second : Term::apply("?:", {last->first, last->second, result});
  }
  return result;
}

bool Reader::is_passed_on_unchanged(std::size_t parameter) const {
  const Variable* variable = parameters_of(*roles_.search)[parameter];
  return !written_in_search_.contains(variable) &&
         std::ranges::all_of(roles_.recursive_calls, [&](const Node* call) {
           const Node* argument = argument_for(*call, parameter);
           return argument != nullptr && argument->is(NodeKind::Name) &&
                  argument->variable == variable;
         });
}

void Reader::enter_search(const Node& call) {
  const std::vector<const Variable*> parameters = parameters_of(*roles_.search);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Node* argument = argument_for(call, index);
    if (argument != nullptr && is_passed_on_unchanged(index))
      assign(parameters[index], parts_of(*argument));
  }
  variables_.enter_search(written_in_search_);
  // Another first call may stand under the opposite condition.
  const std::vector<Guard> outside = guards_;
  std::erase_if(guards_, [](const Guard& guard) { return guard.encloses; });
  in_search_ = true;
  reading_.followed.insert(roles_.search);
  activations_.push_back({roles_.search, nullptr, guards_.size()});
  const Node& body = body_of(*roles_.search);
  if (body.is(NodeKind::Block)) {
    follow(body, false);
  } else {
    value_of(body);
  }
  activations_.pop_back();
  guards_ = outside;
  in_search_ = false;
  is_done_ = true;
}

Fork Reader::fork_at(const Node& condition, const Term& holds, bool gives_up_if) const {
  return {.condition = &condition,
          .gives_up_if = gives_up_if,
          .gives_up = gives_up_if ? holds : holds.negation(),
          .guards = guards_,
          .is_in_search = in_search_,
          .is_before_the_maze = !has_passed_a_loop_,
          .is_for_one_move =
              in_search_ && (moves_made_ > 0 || activations_.back().function != roles_.search),
          .wins_before = reading_.wins.size(),
          .passed_over = activations_.back().function};
}

void Reader::note_win(const Node& node, const Term& value) {
  const auto looks_ahead = [](const Term& term) { return term.uses(kNextCell | kOnAnotherCell); };
  const bool guard_looks_ahead = std::ranges::any_of(
      guards_, [&](const Guard& guard) { return guard.encloses && looks_ahead(guard.holds); });
  const Node* caller = activations_.back().caller;
  reading_.wins.push_back({caller != nullptr ? caller : &node,
                           loops_in_search_ > 0 || guard_looks_ahead || looks_ahead(value)});
}

/// Whether `branch` answers YES with no further test. Then not to search is no cut.
bool Reader::is_sure_win(const Node& branch) const {
  if (branch.is(NodeKind::If) || branch.is(NodeKind::Loop) || branch.is(NodeKind::Conditional))
    return false;
  if (branch.is(NodeKind::Block) && prints_no(branch)) return false;
  if (branch.is(NodeKind::Text)) return has_text(lower_case(branch.text), "yes");
  if (branch.is(NodeKind::Return) && branch.child(0).value)
    return branch.child(0).value != failure_;
  if (branch.is(NodeKind::Assignment, "=") && flag_ &&
      variables_.place_of(branch.child(0)) == flag_) {
    return branch.child(1).value && branch.child(1).value != unset_flag_ &&
           (in_search_ || !roles_.flag || branch.child(1).value == roles_.flag->after);
  }
  for (const Node* part : branch.children) {
    if (is_sure_win(*part)) return true;
    if (part->is(NodeKind::If)) break;  // it may have left
  }
  return false;
}

Reading read_program(const Tracer& tracer, const Roles& roles) {
  return Reader(tracer, roles).read();
}

}  // namespace tempter::cuts
