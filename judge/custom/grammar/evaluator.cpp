#include "judge/custom/grammar/evaluator.h"

#include <fmt/core.h>

#include <unordered_set>

namespace tempter::grammar {
namespace {

/// About a second's work, and what a list with many tests of each element needs.
constexpr std::int64_t kStepsOfAnyGrammar = 20'000'000;
constexpr std::int64_t kStepsForEachInputByte = 200;
constexpr std::int64_t kElementsOfAnyArray = 1'000'000;
/// GMP needs this much longer for each word than Number does for a small one.
constexpr std::int64_t kStepsForABigWord = 8;

std::int64_t steps_for(const Number& number) {
  return number.words() == 1 ? 1 : kStepsForABigWord * number.words();
}

const Number& number_in(const Value& value) {
  const auto* number = std::get_if<Number>(&value);
  if (!number) throw EvaluationError("a string stands where a number is needed");
  return *number;
}

}  // namespace

void Evaluator::spend(std::int64_t steps) {
  steps_ += steps;
  if (steps_ > kStepsOfAnyGrammar + kStepsForEachInputByte * input_bytes_)
    throw EvaluationError("it computes far more than the length of the input calls for");
}

void Evaluator::store(const Expression& target, Value value) {
  const auto* text = std::get_if<std::string>(&value);
  spend(text ? 1 + std::ssize(*text) / 2 : steps_for(std::get<Number>(value)));
  if (std::ssize(variables_.elements(target.variable)) > kElementsOfAnyArray + input_bytes_) {
    throw EvaluationError(fmt::format("the array {} has far more elements than the input has bytes",
                                      syntax_.variable_names[target.variable]));
  }
  variables_.set(target.variable, index_of(target), std::move(value));
}

std::string Evaluator::index_of(const Expression& variable) {
  std::string index;
  for (const Expression& operand : variable.operands) index += key_of(value(operand));
  return index;
}

const Value& Evaluator::stored(const Expression& variable) {
  std::string index = index_of(variable);
  if (const Value* found = variables_.find(variable.variable, index)) return *found;
  if (index.ends_with(',')) index.pop_back();
  throw EvaluationError(fmt::format(fmt::runtime(index.empty() ? "{}" : "{}[{}]"),
                                    syntax_.variable_names[variable.variable], index) +
                        " has no value yet");
}

Value Evaluator::value(const Expression& expression) {
  if (expression.operation == Operation::Constant) return expression.constant;
  if (expression.operation == Operation::Variable) return stored(expression);
  return number(expression);
}

Number Evaluator::number(const Expression& expression) {
  Number result = computed(expression);
  spend(steps_for(result));
  return result;
}

Number Evaluator::computed(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.operation) {
    case Operation::Constant:
      return number_in(expression.constant);
    case Operation::Variable:
      return number_in(stored(expression));
    case Operation::Length:
      return static_cast<std::int64_t>(text(operands[0]).size());
    case Operation::Negate:
      return -number(operands[0]);
    default:
      break;
  }
  const Number left = number(operands[0]);
  const Number right = number(operands[1]);
  switch (expression.operation) {
    case Operation::Add:
      return left + right;
    case Operation::Subtract:
      return left - right;
    case Operation::Multiply:
      return left * right;
    case Operation::Divide:
      return left / right;
    case Operation::Remainder:
      return left % right;
    default:
      return left.power(right);
  }
}

Number Evaluator::integer(const Expression& expression) {
  Number result = number(expression);
  if (!result.is_integer()) {
    throw EvaluationError("a float stands where an integer is needed; write 10^9 for 1e9");
  }
  return result;
}

std::string Evaluator::text(const Expression& expression) {
  Value result = value(expression);
  auto* text = std::get_if<std::string>(&result);
  if (!text) throw EvaluationError("a number stands where a string is needed");
  return std::move(*text);
}

std::int64_t Evaluator::count(const Expression& expression) {
  const Number result = integer(expression);
  if (result < 0 || result > UINT32_MAX) {
    throw EvaluationError(fmt::format("nothing can be repeated {} times", result.text()));
  }
  return result.clamped(0, UINT32_MAX);
}

const Regex& Evaluator::regex(const Statement& pattern) {
  if (pattern.regex) return *pattern.regex;
  const std::string source = text(pattern.arguments[0]);
  const auto known = parsed_patterns_.find(source);
  if (known != parsed_patterns_.end()) return known->second;
  return parsed_patterns_.emplace(source, parse_regex(source)).first->second;
}

Symbols Evaluator::when_true(const Expression& test, const Symbols& possible) {
  // This is what keeps `i > 0 && a[i-1] < x` from asking for a[-1].
  if (possible.none()) return possible;
  const std::vector<Expression>& operands = test.operands;
  Symbols symbols;
  switch (test.operation) {
    case Operation::Not:
      return possible & ~when_true(operands[0], possible);
    case Operation::And:
      return when_true(operands[1], when_true(operands[0], possible));
    case Operation::Or:
      symbols = when_true(operands[0], possible);
      return symbols | when_true(operands[1], possible & ~symbols);
    case Operation::AtEnd:
      return possible & symbols.set(kEndOfInput);
    case Operation::NextIsOneOf:
      for (const char byte : text(operands[0])) symbols.set(static_cast<unsigned char>(byte));
      return possible & symbols;
    case Operation::Unique:
      return are_unique(operands) ? possible : symbols;
    case Operation::InArray:
      return variables_.contains(operands[1].variable, value(operands[0])) ? possible : symbols;
    default:
      return compare(test) ? possible : symbols;
  }
}

bool Evaluator::compare(const Expression& comparison) {
  const Value left = value(comparison.operands[0]);
  const Value right = value(comparison.operands[1]);
  if (left.index() != right.index()) throw EvaluationError("a string is compared with a number");
  switch (comparison.operation) {
    case Operation::Less:
      return left < right;
    case Operation::LessOrEqual:
      return left <= right;
    case Operation::Greater:
      return left > right;
    case Operation::GreaterOrEqual:
      return left >= right;
    case Operation::Equal:
      return left == right;
    default:
      return left != right;
  }
}

bool Evaluator::are_unique(const std::vector<Expression>& arrays) {
  const VariableId first = arrays[0].variable;
  for (const Expression& array : arrays) {
    if (variables_.elements(array.variable).size() != variables_.elements(first).size() ||
        !variables_.find(array.variable, "") != !variables_.find(first, "")) {
      return false;
    }
  }
  spend(kStepsForABigWord * std::ssize(variables_.elements(first)));
  std::unordered_set<std::string> tuples;
  for (const auto& element : variables_.elements(first)) {
    std::string tuple;
    for (const Expression& array : arrays) {
      const Value* part = variables_.find(array.variable, element.first);
      if (!part) return false;
      tuple += key_of(*part);
    }
    if (!tuples.insert(std::move(tuple)).second) return false;
  }
  return true;
}

void Evaluator::assign_target(const Statement& statement, Value value) {
  if (statement.targets.empty()) return;
  store(statement.targets[0], std::move(value));
}

void Evaluator::run_set_or_unset(const Statement& statement) {
  for (std::size_t at = 0; at < statement.targets.size(); ++at) {
    const Expression& target = statement.targets[at];
    if (statement.action == Action::Unset) {
      variables_.unset(target.variable);
    } else {
      store(target, value(statement.arguments[at]));
    }
  }
}

}  // namespace tempter::grammar
