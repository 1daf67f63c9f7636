#pragma once

#include "judge/explain/evidence.h"
#include "judge/explain/repair/repair.h"
#include "judge/maze/cuts/cuts.h"

namespace tempter {

/// A fault that the rejected input does not show, or not alone.
struct FurtherFault {
  Evidence cause;
  /// Of the program with those faults mended that hide this one. Nothing if no run shows it.
  std::optional<Failure> failure;
  bool is_mended = false;
};

/// It mends each further fault that says so.
struct PartialRepair {
  Repair repair;
  /// How the program still fails with it.
  Failure remaining;
  bool mends_the_cause = true;
};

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
  std::optional<PartialRepair> partial_repair;
  std::vector<FurtherFault> further_faults;
  /// No small change can help, or none could be tested.
  bool is_beyond_repair = false;
  std::uint64_t repair_candidates = 0;

  // Only for the maze.
  std::optional<CutReport> cuts;

  bool mends_the_cause() const {
    return repair || (partial_repair && partial_repair->mends_the_cause);
  }
};

}  // namespace tempter
