// Writes an input by a grammar, from recorded choices where there are any and from new ones
// elsewhere.
//
// When a statement cannot be met, writing goes back to an earlier statement of the same block on
// which it depends, and draws that again. If that does not help, the block around it does the same.
#pragma once

#include "judge/custom/grammar/choices.h"
#include "judge/custom/grammar/draw.h"
#include "judge/custom/grammar/reader.h"
#include "judge/custom/grammar/roles.h"

namespace tempter::grammar {

/// Why no input was written.
struct Obstacle {
  enum class Kind : std::uint8_t { FalseAssertion, NothingFits, TooLong, NoValue };

  Kind kind = Kind::NothingFits;
  int line = 0;
  std::string statement;
  /// For NoValue: why the statement could not be evaluated.
  std::string cause;
};

struct Writing {
  Scale scale;
  /// May be null.
  const Choices* recorded = nullptr;
  /// Whether to draw again where a statement cannot be met.
  bool retries = true;
  /// If not null, it is set when the input is kept shorter than was drawn.
  bool* was_capped = nullptr;
  /// The first new number of its statement is to lie on it.
  Bound aim;
};

/// The text may still be illegal, as where one value runs into the next: read it to be sure.
std::variant<std::string, Obstacle> write_input(const Syntax& syntax, const Roles& roles,
                                                const Writing& writing, Random& random);

}  // namespace tempter::grammar
