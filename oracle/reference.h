#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "solvers/frontier.h"
#include "solvers/registry.h"

namespace tempter {

/// The simplest true reason why an answer is NO.
struct ReasonForNo {
  enum class Kind : std::uint8_t { DoorCutOff, Parity, TooFewCells, OtherLengthsOnly };

  Kind kind = Kind::DoorCutOff;
  LengthSet possible_lengths = 0;
};

/// The answer to any maze, and never slowly: bitboard while it is quick, then frontier.
class Reference {
 public:
  /// `search` stands in for bitboard, so that a test can plant a wrong solver.
  explicit Reference(std::unique_ptr<Solver> search = make_bitboard())
      : search_(std::move(search)) {}

  /// One solver's word.
  bool solve(const Maze& maze, WorkBudget& budget);
  bool solve(const Maze& maze) {
    WorkBudget unlimited;
    return solve(maze, unlimited);
  }
  /// An answer to judge others by, as agreement.h settles it. Throws HarnessError if the solvers
  /// disagree. It is Unknown only past the statement's sizes, for a NO that the search cannot
  /// confirm in about a second.
  Answer settle(const Maze& maze);
  /// As `settle`, but it waits for the search, or for Ctrl-C.
  bool confirmed(const Maze& maze);
  /// The witness of the last YES.
  const Path& path() const { return path_; }

  LengthSet lengths(const Maze& maze);
  std::uint64_t count_paths(const Maze& maze);
  ReasonForNo reason_for_no(const Maze& maze);

 private:
  Answer settle_within(const Maze& maze, std::uint64_t search_work);

  std::unique_ptr<Solver> search_;
  Frontier frontier_;
  Path path_;
};

/// This thread's instance, whose tables stay warm between calls.
Reference& reference();

}  // namespace tempter
