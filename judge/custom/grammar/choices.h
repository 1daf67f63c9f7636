// An input as the choices that a grammar leaves open. To mutate or shrink an input, these are
// recorded, edited and played back, so counts and bounds stay in step with what depends on them.
#pragma once

#include "judge/custom/grammar/syntax.h"

namespace tempter::grammar {

struct Choice;
/// Those of the whole grammar or of one round of a loop, where no statement runs twice.
using Choices = std::vector<Choice>;

struct Choice {
  const Statement* statement = nullptr;
  /// The value as it was written. For an IF, it is empty unless the test was true.
  std::string text;
  std::vector<Choices> rounds;
};

/// Calls `visit(choice, choices_that_hold_it)` for all of them, in the order of the input.
template <class Tree, class Visitor>
void for_each_choice(Tree& choices, const Visitor& visit) {
  for (auto& choice : choices) {
    visit(choice, choices);
    for (auto& round : choice.rounds) for_each_choice(round, visit);
  }
}

}  // namespace tempter::grammar
