#include <algorithm>
#include <set>

#include "judge/explain/outline/queries.h"
#include "judge/maze/cuts/reader.h"

namespace tempter::cuts {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// As the `!walk(...)` of `if (hopeless || !walk(...))`.
bool tests_for_failure(const Node& operand) {
  return operand.is(NodeKind::Unary, "!") ||
         (operand.is(NodeKind::Binary, "==") && operand.child(1).value == 0);
}

/// Whether a rule's operator computes the same as the program's.
bool is_integer_arithmetic(const Node& expression, std::string_view operation,
                           const Spelling& spelling) {
  const bool is_plain = is_one_of(operation, {"+", "-", "*", "/", "//", "%", "<<", ">>", "&", "|",
                                              "^", "<", "<=", ">", ">=", "==", "!="});
  const bool gives_fraction = operation == "/" && (spelling.whole_division != "/" ||
                                                   expression.type.kind == TypeKind::Real);
  const auto wraps_around = [](const Node& node) {
    return node.type.is_unsigned && node.type.kind == TypeKind::Integer;
  };
  return is_plain && !gives_fraction && !wraps_around(expression) &&
         !wraps_around(expression.child(0)) && !wraps_around(expression.child(1));
}

/// For `operand in ...`: a cell's content among some letters, or a cell among the visited ones.
std::optional<Term> membership_of_a_cell(std::string_view source, const Term& operand) {
  if (!operand.uses(kCellContent | kCurrentCell | kNextCell) || operand.uses(kTime | kStepCount))
    return std::nullopt;
  return Term::cell_content(
      source, operand.cells().empty() ? operand.text() : *operand.cells().begin(), false);
}

Quantity next_of(Quantity current) {
  if (current == Quantity::Index) return Quantity::NextIndex;
  return current == Quantity::Row ? Quantity::NextRow : Quantity::NextCol;
}

}  // namespace

Term Reader::unknown(Uses why, const Node& expression) {
  std::vector<Term> parts;
  for (const Node* child : expression.children) {
    if (!child->is(NodeKind::Empty) && !is_statement(*child)) parts.push_back(value_of(*child));
  }
  return Term::unknown(why, outline_.text_of(expression), parts);
}

Term Reader::value_of(const Node& expression) {
  Term term = translate(expression);
  if (is_comparison(expression) || is_logical(expression)) term = term.written_at(expression);
  reading_.translations.push_back({&expression, activations_.back().caller, term});
  return term;
}

Term Reader::truth_of(const Node& expression) {
  return value_of(expression).truth().written_at(expression);
}

Term Reader::translate(const Node& expression) {
  if (expression.value && !expression.is(NodeKind::Declarator))
    return Term::number(*expression.value);
  switch (expression.kind) {
    case NodeKind::Declarator:
      // A static variable of a function keeps what an earlier call left in it.
      if (expression.variable != nullptr && expression.variable->storage != Storage::Global)
        assign(expression, parts_of(expression.child(0)));
      return {};
    case NodeKind::Assignment:
      return value_of_assignment(expression);
    case NodeKind::Binary:
      return is_logical(expression) ? value_of_logic(expression) : value_of_binary(expression);
    case NodeKind::Unary:
      return value_of_unary(expression);
    case NodeKind::Conditional:
      return value_of_choice(expression);
    case NodeKind::Call:
      return value_of_call(expression);
    case NodeKind::Cast:
      if (expression.type.kind == TypeKind::Bool) return truth_of(expression.child(0));
      return converted(value_of(expression.child(0)), expression.type);
    case NodeKind::Function:
    case NodeKind::Empty:
      return Term::unknown(kOtherValue, "");
    default:
      break;
  }
  if (const std::optional<Place> place = variables_.place_of(expression)) {
    return in_search_ && place == flag_ ? Term::number(unset_flag_) : variables_.get(*place);
  }
  if (expression.is(NodeKind::Index) || tracer_.watched().array_of(expression) != nullptr)
    return value_of_element(expression);
  if (expression.is(NodeKind::Member, "length")) {
    if (const std::optional<Term> size = size_of_grid(expression.child(0))) return *size;
  }
  // Python's None, as a search returns it.
  if (outline_.text_of(expression) == "None") return Term::number(0);
  return unknown(expression.is(NodeKind::Member) ? kOtherVariable : kOtherValue, expression);
}

Term Reader::value_of_logic(const Node& expression) {
  const Node& left = expression.child(0);
  const Node& right = expression.child(1);
  const bool is_and = expression.text == "&&";
  const Term first = truth_of(left);
  const bool guards_search =
      !is_done_ && looks_for_forks() && !first.is_number() && flow_.leads_to_search(right);
  const bool gives_up = guards_search && is_and != tests_for_failure(right);
  if (gives_up) {
    Fork& fork = reading_.forks.emplace_back(fork_at(left, first, !is_and));
    // As in `(x > 0 && walk(x - 1, y)) || ...`.
    const Node& outer = *expression.parent;
    const bool another_follows = outer.is(NodeKind::Binary, "||") &&
                                 &outer.child(0) == &expression &&
                                 flow_.leads_to_search(outer.child(1));
    fork.is_for_one_move = fork.is_for_one_move || another_follows || search_follows_;
  } else if (guards_search && in_search_ && !is_and) {
    note_win(left, first);
  }
  const Variables::Values before = variables_.values();
  const Term goes_on = is_and ? first : first.negation();
  guards_.push_back({goes_on, !guards_search});
  const Term second = truth_of(right);
  guards_.pop_back();
  variables_.merge(goes_on.negation(), before);
  return Term::apply(expression.text, {first, second});
}

Term Reader::value_of_choice(const Node& expression) {
  const Term holds = truth_of(expression.child(0));
  const bool then_searches = flow_.leads_to_search(expression.child(1));
  const bool is_fork = !is_done_ && looks_for_forks() && !holds.is_number() &&
                       then_searches != flow_.leads_to_search(expression.child(2));
  const Node& other = expression.child(then_searches ? 2 : 1);
  const bool is_sure = is_sure_win(other) || other.value.value_or(failure_) != failure_;
  const bool may_win = in_search_ && other.value != failure_;
  if (is_fork && !is_sure) {
    reading_.forks.push_back(fork_at(expression.child(0), holds, !then_searches));
    reading_.forks.back().may_still_win = may_win;
  }
  if (is_fork && may_win) note_win(other, holds);
  const auto value_when = [&](bool outcome) {
    guards_.push_back({outcome ? holds : holds.negation(), !is_fork});
    const Term value = value_of(expression.child(outcome ? 1 : 2));
    guards_.pop_back();
    return value;
  };
  const Term then = value_when(true);
  const Term otherwise = value_when(false);
  for (const std::size_t branch : {1, 2})
    variables_.forget(flow_.written_in(expression.child(branch)));
  return Term::apply("?:", {holds, then, otherwise});
}

/// Also for the operator of `a += b`.
Term Reader::value_of_binary(const Node& expression) {
  std::string source(outline_.text_of(expression));
  std::erase(source, ' ');
  if (const auto move = unnamed_moves_.find(source); move != unnamed_moves_.end() &&
                                                     loops_in_search_ > 0 &&
                                                     activations_.back().caller == nullptr) {
    return variables_.meaning_of({nullptr, next_of(move->second->quantity), move->second->offset});
  }
  std::string operation = expression.text;
  if (expression.is(NodeKind::Assignment)) operation.pop_back();
  const Node& left = expression.child(0);
  const Node& right = expression.child(1);
  if (operation == ">>" && is_written(right)) {
    variables_.forget(flow_.written_in(expression));
    return Term::unknown(kLibraryFunction, source);
  }
  if ((operation == "==" || operation == "!=") &&
      (left.is(NodeKind::List) || right.is(NodeKind::List))) {
    const Term equal = tuples_are_equal(left, right).written_at(expression);
    return operation == "==" ? equal : equal.negation();
  }
  const std::vector<Term> operands{value_of(left), value_of(right)};
  if (operation == ",") return operands[1];
  if (operation == "in" || operation == "not in") {
    if (const std::optional<Term> test = membership_of_a_cell(source, operands[0])) return *test;
  }
  if (operation == "==" || operation == "!=") {
    std::optional<Term> at_door = door_test_in(left, operands[0], operands[1]);
    if (!at_door) at_door = door_test_in(right, operands[1], operands[0]);
    if (at_door) return operation == "==" ? *at_door : at_door->written_at(expression).negation();
  }
  if (!is_integer_arithmetic(expression, operation, outline_.spelling()))
    return Term::unknown(kOtherValue, outline_.text_of(expression), operands);
  return Term::apply(
      operation == "%" && outline_.rules().remainder_follows_divisor ? "mod" : operation, operands);
}

Term Reader::value_of_unary(const Node& expression) {
  const Node& operand = expression.child(0);
  if (expression.text == "!") return truth_of(operand).negation();
  if (expression.text == "++" || expression.text == "--") {
    const Term before = value_of(operand);
    const Term after = before.plus(expression.text == "++" ? 1 : -1);
    assign(operand, {{"", after}});
    return expression.is_postfix ? before : after;
  }
  if (is_one_of(expression.text, {"-", "+", "~"}))
    return Term::apply(expression.text, {value_of(operand)});
  variables_.forget(flow_.written_in(expression));
  return Term::unknown(kOtherValue, outline_.text_of(expression));
}

Term Reader::value_of_call(const Node& call) {
  if (call.callee != nullptr) return value_of_own_call(call);
  const std::size_t arguments = call.children.size() - 1;
  if (arguments == 1 && is_one_of(call.text, {"abs", "labs", "llabs", "fabs", "__builtin_abs"}))
    return Term::apply("abs", {value_of(call.child(1))});
  if (arguments == 1 && call.text == "bool") return truth_of(call.child(1));
  if (arguments == 1 && call.text == "int") return value_of(call.child(1));
  if (arguments == 2 && is_one_of(call.text, {"min", "max", "floorMod", "floorDiv"})) {
    const std::string name = call.text == "floorMod"   ? "mod"
                             : call.text == "floorDiv" ? "//"
                                                       : call.text;
    return Term::apply(name, {value_of(call.child(1)), value_of(call.child(2))});
  }
  if (is_one_of(call.text, {"size", "length", "len"})) {
    if (const std::optional<Term> size = size_of_grid(*call.children.back())) return *size;
  }
  const Term result = unknown(kLibraryFunction, call);
  variables_.forget(flow_.written_in(call));
  const bool looks_up_a_cell =
      is_one_of(call.text, {"count", "contains", "find", "add", "test", "get", "equals"}) &&
      result.uses(kCurrentCell | kNextCell | kCellContent) && !result.uses(kTime | kStepCount);
  return looks_up_a_cell ? Term::cell_content(outline_.text_of(call), result.text(), false)
                         : result;
}

}  // namespace tempter::cuts
