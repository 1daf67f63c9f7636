#include "judge/custom/grammar/expression_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tempter::grammar {
namespace {

/// Evaluation recurses as deep as this.
constexpr int kDeepestExpression = 300;

/// As in checktestdata's parser, && and || bind alike, and ! takes all that follows it.
enum Binding : std::uint8_t { kLogic, kComparison, kSum, kProduct, kPower, kOperand };

struct BinaryOperator {
  std::string_view symbol;
  Operation operation;
  Binding binding;
};

constexpr std::array<BinaryOperator, 14> kBinaryOperators{{
    {"||", Operation::Or, kLogic},
    {"&&", Operation::And, kLogic},
    {"<", Operation::Less, kComparison},
    {"<=", Operation::LessOrEqual, kComparison},
    {">", Operation::Greater, kComparison},
    {">=", Operation::GreaterOrEqual, kComparison},
    {"==", Operation::Equal, kComparison},
    {"!=", Operation::NotEqual, kComparison},
    {"+", Operation::Add, kSum},
    {"-", Operation::Subtract, kSum},
    {"*", Operation::Multiply, kProduct},
    {"/", Operation::Divide, kProduct},
    {"%", Operation::Remainder, kProduct},
    {"^", Operation::Power, kPower},
}};

}  // namespace

Expression ExpressionParser::checked(Expression expression, bool must_be_test, int line) const {
  if (is_test(expression.operation) != must_be_test) {
    lexer_.fail(line, must_be_test ? "expected a test such as n > 0, but found a value"
                                   : "expected a value, but found a test");
  }
  return expression;
}

Expression ExpressionParser::value() {
  const int line = lexer_.peek().line;
  return checked(binary(kSum), false, line);
}

Expression ExpressionParser::test() {
  const int line = lexer_.peek().line;
  Expression parsed = binary(kLogic);
  if (lexer_.peek().text == "=") lexer_.fail_expecting("'=='");
  return checked(std::move(parsed), true, line);
}

Expression ExpressionParser::binary(int loosest) {
  const int outer_depth = depth_;
  const auto go_deeper = [&] {
    if (++depth_ > kDeepestExpression)
      lexer_.fail(lexer_.peek().line, "the expression is too long");
  };
  go_deeper();
  Expression left = operand();
  for (;;) {
    const auto* found =
        std::ranges::find(kBinaryOperators, lexer_.peek().text, &BinaryOperator::symbol);
    if (found == kBinaryOperators.end() || found->binding < loosest) break;
    go_deeper();
    const int line = lexer_.take().line;
    const bool joins_tests = found->binding < kComparison;
    Expression joined{found->operation};
    joined.operands.push_back(checked(std::move(left), joins_tests, line));
    joined.operands.push_back(checked(binary(found->binding + 1), joins_tests, line));
    left = std::move(joined);
    if (found->binding == kPower && lexer_.peek().text == "^") {
      lexer_.fail(line,
                  "checktestdata reads a^b^c as (a^b)^c, and mathematics as a^(b^c); add brackets");
    }
  }
  depth_ = outer_depth;
  return left;
}

Expression ExpressionParser::operand() {
  const int line = lexer_.peek().line;
  if (lexer_.accept("!")) return {Operation::Not, {checked(binary(kLogic), true, line)}};
  if (lexer_.accept("-")) return {Operation::Negate, {checked(binary(kPower), false, line)}};
  if (lexer_.accept("(")) {
    Expression inner = binary(kLogic);
    lexer_.expect(")");
    return inner;
  }
  if (lexer_.peek().kind == Token::Kind::Constant) {
    return {Operation::Constant, {}, lexer_.take().value};
  }
  if (lexer_.peek().kind == Token::Kind::Name) return indexed();
  return lexer_.accept("ISEOF") ? Expression{Operation::AtEnd} : function();
}

Expression ExpressionParser::function() {
  Expression call;
  if (lexer_.accept("STRLEN")) {
    call.operation = Operation::Length;
  } else if (lexer_.accept("MATCH")) {
    call.operation = Operation::NextIsOneOf;
  } else if (lexer_.accept("UNIQUE")) {
    call.operation = Operation::Unique;
  } else if (lexer_.accept("INARRAY")) {
    call.operation = Operation::InArray;
  } else {
    lexer_.fail_expecting("a number, a string or a variable in small letters");
  }
  lexer_.expect("(");
  call.operands.push_back(call.operation == Operation::Unique ? name() : value());
  while (call.operation == Operation::Unique && lexer_.accept(",")) call.operands.push_back(name());
  if (call.operation == Operation::InArray) {
    lexer_.expect(",");
    call.operands.push_back(name());
  }
  lexer_.expect(")");
  return call;
}

Expression ExpressionParser::name() {
  if (lexer_.peek().kind != Token::Kind::Name) lexer_.fail_expecting("a variable in small letters");
  const Token token = lexer_.take();
  const auto id = static_cast<VariableId>(
      std::ranges::find(variables_, token.text, &KnownVariable::name) - variables_.begin());
  if (id == variables_.size()) variables_.push_back({std::string(token.text), token.line});
  return {.operation = Operation::Variable, .variable = id};
}

Expression ExpressionParser::indexed() {
  Expression variable = name();
  if (!lexer_.accept("[")) return variable;
  do {
    variable.operands.push_back(value());
  } while (lexer_.accept(","));
  lexer_.expect("]");
  return variable;
}

Expression ExpressionParser::target() {
  Expression variable = indexed();
  variables_[variable.variable].is_set = true;
  return variable;
}

std::vector<std::string> ExpressionParser::variable_names() const {
  std::vector<std::string> names;
  for (const KnownVariable& variable : variables_) {
    if (!variable.is_set) {
      lexer_.fail(variable.first_line, fmt::format("{} is never given a value", variable.name));
    }
    names.push_back(variable.name);
  }
  return names;
}

}  // namespace tempter::grammar
