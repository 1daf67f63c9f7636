// The values of expressions and tests. Everything here throws EvaluationError.
#pragma once

#include <bitset>
#include <map>

#include "judge/custom/grammar/variables.h"

namespace tempter::grammar {

/// What may come next in an input: any of the bytes, or its end.
using Symbols = std::bitset<257>;
inline constexpr std::size_t kEndOfInput = 256;

class Evaluator {
 public:
  /// The variables that are numbered after the grammar's own are for the caller's use.
  Evaluator(const Syntax& syntax, std::size_t variable_count, bool can_undo)
      : syntax_(syntax), variables_(variable_count, can_undo) {}

  Value value(const Expression& expression);
  Number number(const Expression& expression);
  Number integer(const Expression& expression);
  std::string text(const Expression& expression);
  /// How often a REP repeats.
  std::int64_t count(const Expression& expression);
  const Regex& regex(const Statement& pattern);

  /// Those of the `possible` next symbols with which the test is true. Reading knows the one that
  /// comes. Writing has yet to choose it.
  Symbols when_true(const Expression& test, const Symbols& possible);

  /// The joined keys of a variable's indices.
  std::string index_of(const Expression& variable);
  /// Does nothing if the statement has no variable.
  void assign_target(const Statement& statement, Value value);
  void run_set_or_unset(const Statement& statement);

  Variables& variables() { return variables_; }

  /// Work and memory are bounded, in proportion to the length of the input.
  void allow_for(std::int64_t input_bytes) { input_bytes_ = input_bytes; }
  void spend(std::int64_t steps);

 private:
  Number computed(const Expression& expression);
  void store(const Expression& target, Value value);
  const Value& stored(const Expression& variable);
  bool compare(const Expression& comparison);
  bool are_unique(const std::vector<Expression>& arrays);

  const Syntax& syntax_;
  Variables variables_;
  std::int64_t input_bytes_ = 0;
  std::int64_t steps_ = 0;
  std::map<std::string, Regex> parsed_patterns_;
};

}  // namespace tempter::grammar
