// Reads an input by a grammar, strictly.
#pragma once

#include <set>

#include "judge/custom/grammar/choices.h"

namespace tempter::grammar {

/// Where an input first departs from the grammar.
struct Violation {
  enum class Kind : std::uint8_t { Unexpected, OutOfRange, FalseAssertion, NoValue };

  Kind kind = Kind::Unexpected;
  /// In the input, counting from 1.
  std::size_t line = 0;
  std::size_t column = 0;
  int grammar_line = 0;
  std::string statement;
  /// What stands there. It is empty at the end of the input.
  std::string found;
  /// For OutOfRange.
  std::string least;
  std::string most;
  /// For NoValue: why the statement could not be evaluated.
  std::string cause;
};

/// The least or the greatest number, or length, that a statement allows.
struct Bound {
  const Statement* statement = nullptr;
  bool is_upper = false;

  bool operator<(const Bound& other) const {
    return std::pair(statement->id, is_upper) < std::pair(other.statement->id, other.is_upper);
  }
};
using Bounds = std::set<Bound>;

/// Nothing if the input is legal. Its choices are added to `record`, and its bounds to `reached`.
/// Either may be null.
std::optional<Violation> read_input(const Syntax& syntax, std::string_view input, Choices* record,
                                    Bounds* reached = nullptr);

}  // namespace tempter::grammar
