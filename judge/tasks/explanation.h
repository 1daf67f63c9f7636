#pragma once

#include "judge/explain/evidence.h"
#include "judge/explain/repair/repair.h"
#include "judge/maze/cuts/cuts.h"

namespace tempter {

/// What a look inside a program has shown.
struct Explanation {
  enum class Reading : std::uint8_t { NotTried, Read, Unreadable };
  Reading reading = Reading::NotTried;
  /// The user's own lines, in UTF-8. They are kept only for a rejected program.
  std::vector<std::string> source_lines;

  /// Trouble with the machine, or the clock, ended a step early, so another run may show more.
  bool was_cut_short = false;

  /// In the order in which it was found.
  std::vector<Evidence> evidence;
  std::optional<Repair> repair;
  std::uint64_t repair_candidates = 0;

  // Only for the maze.
  std::optional<CutReport> cuts;
};

}  // namespace tempter
