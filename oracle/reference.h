#pragma once

#include <memory>
#include <string>

#include "solvers/frontier.h"

namespace tempter {

/// The answer to any maze, and never slowly: bitboard while it is quick, then frontier.
class Reference {
 public:
  Reference();

  /// One solver's word.
  bool solve(const Maze& maze, WorkBudget& budget);
  bool solve(const Maze& maze) {
    WorkBudget unlimited;
    return solve(maze, unlimited);
  }
  /// An answer to judge others by: two solvers agree, and a YES has a checked path. Throws
  /// HarnessError otherwise.
  bool confirmed(const Maze& maze);
  /// The witness of the last YES.
  const Path& path() const { return path_; }

  LengthSet lengths(const Maze& maze);
  std::uint64_t count_paths(const Maze& maze);
  /// The simplest true reason why the answer to `maze` is NO.
  std::string why_not(const Maze& maze);

 private:
  std::unique_ptr<Solver> bitboard_;
  Frontier frontier_;
  Path path_;
};

/// This thread's instance, whose tables stay warm between calls.
Reference& reference();

}  // namespace tempter
