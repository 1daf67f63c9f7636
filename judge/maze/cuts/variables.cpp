#include "judge/maze/cuts/variables.h"

#include "judge/explain/outline/queries.h"

namespace tempter::cuts {
namespace {

bool is_of_next_cell(Quantity quantity) {
  return quantity == Quantity::NextRow || quantity == Quantity::NextCol ||
         quantity == Quantity::NextIndex;
}

}  // namespace

Variables::Variables(const Tracer& tracer, const Roles& roles) : tracer_(tracer), roles_(roles) {
  for (const Role& role : roles.numbers)
    role_at_[{role.slot->variable, role.slot->selector}] = &role;
}

std::optional<Place> Variables::place_of(const Node& expression) const {
  if (const Slot* slot = tracer_.watched().slot_of(expression))
    return Place(slot->variable, slot->selector);
  const bool is_name = expression.is(NodeKind::Name) || expression.is(NodeKind::Declarator);
  if (is_name && expression.variable != nullptr) return Place(expression.variable, "");
  return std::nullopt;
}

std::vector<std::string> Variables::parts_of(const Variable* variable) const {
  std::vector<std::string> selectors;
  for (const Slot& slot : tracer_.slots()) {
    if (slot.variable == variable && !slot.selector.empty()) selectors.push_back(slot.selector);
  }
  return selectors;
}

const Role* Variables::role_at(const Place& place) const {
  const auto found = role_at_.find(place);
  return found != role_at_.end() ? found->second : nullptr;
}

Term Variables::quantity(Quantity wanted) const {
  const std::string start = roles_.searches_from_door ? "d" : "s";
  const std::string door = roles_.searches_from_door ? "s" : "d";
  const std::string here = in_search_ ? "" : "s";
  const auto index = [](const std::string& cell) {
    return Term::apply(
        "+", {Term::apply("*", {Term::name(cell + "x"), Term::name("m")}), Term::name(cell + "y")});
  };
  const auto less_steps = [&](Quantity total) {
    return Term::apply("-", {quantity(total), quantity(Quantity::Steps)});
  };
  switch (wanted) {
    case Quantity::Rows:
      return Term::name("n");
    case Quantity::Cols:
      return Term::name("m");
    case Quantity::Time:
      return Term::name("t");
    case Quantity::Walls:
      return Term::name("wall");
    case Quantity::OpenCells:
      return Term::apply(
          "-", {Term::apply("*", {Term::name("n"), Term::name("m")}), Term::name("wall")});
    case Quantity::StartRow:
      return Term::name(start + "x");
    case Quantity::StartCol:
      return Term::name(start + "y");
    case Quantity::StartIndex:
      return index(start);
    case Quantity::DoorRow:
      return Term::name(door + "x");
    case Quantity::DoorCol:
      return Term::name(door + "y");
    case Quantity::DoorIndex:
      return index(door);
    case Quantity::Row:
      return Term::name(here + "x");
    case Quantity::Col:
      return Term::name(here + "y");
    case Quantity::Index:
      return index(here);
    case Quantity::Steps:
      return in_search_ ? Term::name("step") : Term::number(0);
    case Quantity::StepsLeft:
      return less_steps(Quantity::Time);
    case Quantity::OpenCellsLeft:
      return less_steps(Quantity::OpenCells);
    case Quantity::NextRow:
      return Term::name("nx");
    case Quantity::NextCol:
      return Term::name("ny");
    case Quantity::NextIndex:
      break;
  }
  return index("n");
}

Term Variables::meaning_of(const Role& role) const {
  return quantity(role.quantity).plus(role.offset);
}

Term Variables::first_value(const Place& place) {
  const auto& [variable, selector] = place;
  const Role* role = role_at(place);
  if (role != nullptr && !(is_fixed(role->quantity) && changed_by_search_.contains(variable)) &&
      (in_search_ || !is_of_next_cell(role->quantity))) {
    const Term meaning = meaning_of(*role);
    meanings_used_[variable->name + selector] = meaning.text();
    return meaning;
  }
  const Node* only = selector.empty() ? only_value(*variable) : nullptr;
  const bool never_changes = only != nullptr && only->parent == variable->declaration;
  if (never_changes && only->value) return Term::number(*only->value);
  return Term::unknown(kOtherVariable, variable->name + selector);
}

Term Variables::get(const Place& place) {
  const auto found = values_.find(place);
  return found != values_.end() ? found->second : first_value(place);
}

void Variables::set(const Place& place, const Term& value) {
  const Role* role = role_at(place);
  // The next cell is known only through its role: the table of moves is not followed.
  if (role != nullptr && !value.is_understood()) {
    values_.erase(place);
  } else {
    values_.insert_or_assign(place, value);
  }
}

void Variables::forget(const std::set<const Variable*>& written) {
  std::erase_if(values_, [&](const auto& entry) { return written.contains(entry.first.first); });
}

void Variables::enter_search(const std::set<const Variable*>& written_in_search) {
  in_search_ = true;
  forget(written_in_search);
  std::erase_if(values_, [&](const auto& entry) {
    const Role* role = role_at(entry.first);
    return role != nullptr && !is_fixed(role->quantity);
  });
  changed_by_search_ = written_in_search;
  std::erase_if(changed_by_search_, [&](const Variable* variable) {
    return is_within(*variable->scope, *roles_.search);
  });
}

void Variables::merge(const Term& condition, const Values& if_true) {
  Values both = if_true;
  both.insert(values_.begin(), values_.end());
  for (const auto& [place, unused] : both) {
    const auto found = if_true.find(place);
    const Term then = found != if_true.end() ? found->second : first_value(place);
    set(place, Term::apply("?:", {condition, then, get(place)}));
  }
}

}  // namespace tempter::cuts
