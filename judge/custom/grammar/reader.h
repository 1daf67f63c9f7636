// Reads an input by a grammar, strictly.
#pragma once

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

/// Nothing if the input is legal. Its choices are added to `record`, unless that is null.
std::optional<Violation> read_input(const Syntax& syntax, std::string_view input, Choices* record);

}  // namespace tempter::grammar
