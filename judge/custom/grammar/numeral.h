// How INT, FLOAT and FLOATP want a number to be written.
#pragma once

#include "judge/custom/grammar/evaluator.h"

namespace tempter::grammar {

/// What a statement asks for, with its arguments evaluated.
struct NumberForm {
  bool is_integer = true;
  Number least;
  Number most;
  Notation notation = Notation::Any;
  /// The rest is for FLOATP.
  bool counts_decimals = false;
  int least_decimals = 0;
  int most_decimals = kUnbounded;
};

/// Throws EvaluationError.
NumberForm form_of(const Statement& read, Evaluator& evaluator);

/// The length of the numeral with which `text` begins, or 0 if it is not written as `form` wants.
/// The bounds are not looked at.
std::size_t numeral_length(std::string_view text, const NumberForm& form);

}  // namespace tempter::grammar
