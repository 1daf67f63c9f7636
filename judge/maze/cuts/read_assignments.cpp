#include <fmt/core.h>

#include <algorithm>

#include "base/scan.h"
#include "judge/explain/outline/queries.h"
#include "judge/maze/cuts/reader.h"

namespace tempter::cuts {

Reader::Parts Reader::parts_of(const Node& expression) {
  Parts parts;
  if (expression.is(NodeKind::List)) {
    for (std::size_t index = 0; index < expression.children.size(); ++index)
      parts.emplace(fmt::format("[{}]", index), value_of(expression.child(index)));
  } else if (expression.is(NodeKind::Call, "divmod") && expression.children.size() == 3) {
    const std::vector<Term> operands{value_of(expression.child(1)), value_of(expression.child(2))};
    parts = {{"[0]", Term::apply("//", operands)}, {"[1]", Term::apply("mod", operands)}};
  } else if (!expression.is(NodeKind::Empty)) {
    parts.emplace("", value_of(expression));
    const std::optional<Place> place = variables_.place_of(expression);
    if (!place || !place->second.empty()) return parts;
    for (const std::string& selector : variables_.parts_of(place->first))
      parts.emplace(selector, variables_.get({place->first, selector}));
  }
  return parts;
}

/// For Python's `(x, y) == door`.
Term Reader::tuples_are_equal(const Node& left, const Node& right) {
  const Parts first = parts_of(left);
  const Parts second = parts_of(right);
  Term equal = Term::number(1);
  for (std::size_t index = 0; index < (left.is(NodeKind::List) ? left : right).children.size();
       ++index) {
    const std::string selector = fmt::format("[{}]", index);
    if (!first.contains(selector) || !second.contains(selector))
      return Term::unknown(kOtherValue, outline_.text_of(*left.parent));
    equal =
        Term::apply("&&", {equal, Term::apply("==", {first.at(selector), second.at(selector)})});
  }
  return Term::same_cell(equal, equal);
}

Term Reader::converted(const Term& value, const Type& type) {
  if (type.kind == TypeKind::Bool) return value.truth();
  // A name of a rule is below 128, and any sum or product of them may be more.
  const bool surely_fits = std::ranges::all_of(value.text(), is_word_character) &&
                           value.text().size() <= (value.is_number() ? 2U : 4U);
  const bool may_wrap = type.is_narrow || (type.is_unsigned && type.kind == TypeKind::Integer);
  return may_wrap && value.is_understood() && !surely_fits
             ? Term::unknown(kOtherValue, "a narrow or unsigned type")
             : value;
}

void Reader::store(const Node& target, const Place& place, const Term& value) {
  if (in_search_ && place == flag_) {
    if (!value.is(unset_flag_)) note_win(target, value);
    return;
  }
  variables_.set(place, converted(value, target.type));
}

void Reader::assign(const Variable* variable, const Parts& value) {
  if (variable == nullptr) return;
  variables_.forget({variable});
  for (const auto& [selector, term] : value) {
    variables_.set({variable, selector}, selector.empty() ? converted(term, variable->type) : term);
  }
}

void Reader::assign(const Node& target, const Parts& value) {
  if (target.is(NodeKind::List)) {
    for (std::size_t index = 0; index < target.children.size(); ++index) {
      const auto part = value.find(fmt::format("[{}]", index));
      assign(target.child(index), part != value.end() ? Parts{{"", part->second}} : Parts());
    }
    return;
  }
  const std::optional<Place> place = variables_.place_of(target);
  const auto whole = value.find("");
  if (!place) {
    // `at[i] = ...` may be any part of `at`.
    if (target.is(NodeKind::Index)) variables_.forget({root_variable(target)});
  } else if (place->second.empty() && place != flag_) {
    assign(place->first, value);
  } else {
    store(target, *place,
          whole != value.end() ? whole->second
                               : Term::unknown(kOtherValue, outline_.text_of(target)));
  }
}

Term Reader::value_of_assignment(const Node& assignment) {
  const Node& target = assignment.child(0);
  Parts value;
  if (assignment.text == "=") {
    value = parts_of(assignment.child(1));
  } else {
    value = {{"", value_of_binary(assignment)}};
  }
  assign(target, value);
  return value.contains("") ? value.at("")
                            : Term::unknown(kOtherValue, outline_.text_of(assignment));
}

}  // namespace tempter::cuts
