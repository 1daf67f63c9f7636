#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "solvers/maze.h"

namespace tempter {

enum class Outcome : std::uint8_t { No, Yes, Skipped };

/// Counted work, so that what is skipped does not depend on the machine or its load.
class WorkBudget {
 public:
  static constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

  explicit WorkBudget(std::uint64_t limit = kUnlimited) : limit_(limit) {}

  /// False once the limit is passed.
  bool spend(std::uint64_t units = 1) {
    spent_ += units;
    return spent_ <= limit_;
  }
  bool exhausted() const { return spent_ > limit_; }
  std::uint64_t spent() const { return spent_; }

 private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
};

/// An instance keeps scratch tables between calls, so it belongs to one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// On Yes, `path` holds the witness. Past its size or budget a solver skips: it never guesses.
  virtual Outcome solve(const Maze& maze, WorkBudget& budget, Path& path) = 0;

  /// The answer for every T in one run, from the solvers that can give it.
  virtual std::optional<LengthSet> all_lengths(const Maze& /*maze*/, WorkBudget& /*budget*/) {
    return std::nullopt;
  }
};

}  // namespace tempter
