// Takes each fork apart into its separate reasons to give up, and keeps those that are cuts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/maze/cuts/cuts.h"
#include "judge/maze/cuts/reading.h"
#include "oracle/prove/rule.h"

namespace tempter::cuts {

struct Candidate {
  const Fork* fork = nullptr;
  /// All but its status and what follows from that. An obstacle makes it not understood.
  Cut cut;
  /// The reason itself, and the conditions that enclose it. It is about the next cell if
  /// `is_on_next_cell`, and is then written as of the step after the move.
  Term rule;
  bool is_on_next_cell = false;
  /// The rule, where no earlier exit that is understood was taken.
  Term rule_if_reached;
  /// An enclosing condition that had to be left out, so that the rule may hold too often.
  std::optional<Term> left_out;
};

std::vector<Candidate> candidates_in(const Reading& reading, const Roles& roles,
                                     const Outline& outline);

/// A term about the next cell, as it reads once the search has moved there.
Term after_the_move(const Term& term);

CutObstacle obstacle_in(const Term& term);

}  // namespace tempter::cuts
