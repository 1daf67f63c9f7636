#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "solvers/maze.h"

namespace tempter {

/// What is said about one case: by a solver, by a catalogued fault, or by all solvers together.
enum class Answer : std::uint8_t {
  No,
  Yes,
  /// The maze is past the solver's size or budget, or too few solvers answered to settle it.
  Unknown,
  /// Only from a fault, whose crash or endless loop is modelled.
  Crashed,
  Hung,
};

constexpr Answer answer_of(bool yes) { return yes ? Answer::Yes : Answer::No; }

/// Counted work, so that what is skipped does not depend on the machine or its load.
class WorkBudget {
 public:
  static constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

  explicit WorkBudget(std::uint64_t limit = kUnlimited) : limit_(limit), next_stop_(limit) {}
  /// Calls `poll` every few milliseconds of work. It may throw, as on Ctrl-C.
  WorkBudget(std::uint64_t limit, void (*poll)()) : limit_(limit), next_stop_(0), poll_(poll) {}

  /// False once the limit is passed.
  bool spend(std::uint64_t units = 1) {
    spent_ += units;
    return spent_ <= next_stop_ || go_on();
  }
  bool exhausted() const { return spent_ > limit_; }
  std::uint64_t spent() const { return spent_; }

 private:
  static constexpr std::uint64_t kWorkBetweenPolls = 100'000;

  bool go_on() {
    if (exhausted()) return false;
    poll_();
    next_stop_ = std::min(limit_, spent_ + kWorkBetweenPolls);
    return true;
  }

  std::uint64_t limit_;
  std::uint64_t next_stop_;
  std::uint64_t spent_ = 0;
  void (*poll_)() = nullptr;
};

/// An instance keeps scratch tables between calls, so it belongs to one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// On Yes, `path` holds the witness. Past its size or budget a solver skips: it never guesses.
  virtual Answer solve(const Maze& maze, WorkBudget& budget, Path& path) = 0;

  /// The answer for every T in one run, from the solvers that can give it.
  virtual std::optional<LengthSet> all_lengths(const Maze& /*maze*/, WorkBudget& /*budget*/) {
    return std::nullopt;
  }
};

}  // namespace tempter
