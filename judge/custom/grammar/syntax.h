// A checktestdata grammar as a tree.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/custom/grammar/number.h"
#include "judge/custom/grammar/regex.h"

namespace tempter::grammar {

using Value = std::variant<Number, std::string>;
/// An index into `Syntax::variable_names`.
using VariableId = std::size_t;

enum class Operation : std::uint8_t {
  Constant,
  /// Its operands are the indices.
  Variable,
  Length,
  Negate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Power,
  // The rest are tests.
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  Not,
  And,
  Or,
  NextIsOneOf,
  AtEnd,
  Unique,
  InArray,
};

inline bool is_test(Operation operation) { return operation >= Operation::Less; }

struct Expression {
  Operation operation = Operation::Constant;
  std::vector<Expression> operands;
  Value constant;
  VariableId variable = 0;

  bool operator==(const Expression&) const = default;
};

enum class Action : std::uint8_t {
  /// SPACE, NEWLINE and STRING.
  Text,
  End,
  Integer,
  Float,
  Pattern,
  Assert,
  Set,
  Unset,
  Repeat,
  While,
  If,
};

enum class Notation : std::uint8_t { Any, Fixed, Scientific };

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  Action action = Action::Text;
  /// Statements are numbered from 0 in the order in which they are written.
  std::size_t id = 0;
  int line = 0;
  /// As it is written, without its body.
  std::string spelling;
  /// Bounds and then numbers of decimals; a text, count or test; or the values of a SET.
  std::vector<Expression> arguments;
  /// The variables that it sets or unsets. That of a loop is its counter.
  std::vector<Expression> targets;
  Notation notation = Notation::Any;
  /// Null unless the pattern is a constant.
  std::shared_ptr<const Regex> regex;
  /// At most one statement.
  Block separator;
  Block body;
  Block otherwise;

  bool reads_value() const {
    return action == Action::Integer || action == Action::Float || action == Action::Pattern;
  }
  bool is_loop() const { return action == Action::Repeat || action == Action::While; }
};

struct Syntax {
  /// It ends with the EOF that every grammar implies.
  Block statements;
  std::size_t statement_count = 0;
  std::vector<std::string> variable_names;
};

/// Throws InputError, which names the file, the line and the fault.
Syntax parse_syntax(std::string_view source, const std::string& file_name);

/// Calls `visit` for every statement in `block` and below it, in the order of their ids.
template <class Visitor>
void for_each_statement(const Block& block, const Visitor& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for (const Block* inner : {&statement.separator, &statement.body, &statement.otherwise}) {
      for_each_statement(*inner, visit);
    }
  }
}

}  // namespace tempter::grammar
