// Several programs on one input, grouped by what they do. Nothing here says which of them is right.
#pragma once

#include <atomic>
#include <memory>
#include <set>

#include "judge/run/runner.h"
#include "judge/search/tester.h"

namespace tempter {

struct Rival {
  std::shared_ptr<const Program> program;
  /// The user vouches for it, so a guessed input on which it fails is taken to be illegal.
  bool is_reference = false;
};

/// Programs that give outputs which agree, or that crash alike.
struct Camp {
  /// Indices of rivals, rising. The one past the last stands for a given answer.
  std::vector<std::size_t> members;
  /// Of the first member.
  RunResult run;
};

/// In the order of their first members. A program that runs out of time or memory is in none.
using Camps = std::vector<Camp>;

/// Two camps or more, of which one has finished.
bool disagree(const Camps& camps);
/// One camp of two or more, which has finished.
bool are_unanimous(const Camps& camps);
/// The same for the same camps and kinds of ending, whatever the outputs.
std::string shape_of(const Camps& camps);

/// Safe to use from several threads.
class Panel {
 public:
  /// Stands in for the first run of a rival, if it gives one.
  using Shortcut = std::function<std::optional<RunResult>(std::size_t rival)>;

  /// The arguments must outlive it.
  Panel(const Problem& problem, const std::vector<Rival>& rivals);

  /// In warm workers where it can be.
  Camps quickly(const Test& test, const Shortcut& shortcut = {}) const;
  /// In fresh processes, which alone count. `given` is the problem's own answer, and may be null.
  Camps for_certain(const Test& test, const std::string* given = nullptr) const;
  /// 0 for a camp that has finished, or whose line is not known.
  int line_of_crash(const Test& test, const Camp& camp) const;
  /// For each rival, on how many inputs it ran out of time or memory.
  std::vector<std::uint64_t> unfinished_runs() const;

 private:
  struct Seat {
    explicit Seat(const Program& program) : runner(program) {}

    Runner runner;
    std::atomic<std::uint64_t> unfinished{0};
    /// A brute force is spared the inputs that are as long as those it has given up on.
    std::atomic<std::size_t> shortest_unfinished{SIZE_MAX};
  };

  std::optional<RunResult> fresh_run(std::size_t rival, const Test& test) const;
  void join(Camps& camps, const Test& test, std::size_t member, RunResult run) const;

  const Problem& problem_;
  const std::vector<Rival>& rivals_;
  std::vector<std::unique_ptr<Seat>> seats_;
};

/// Whether `program` finishes on `input`, and reads no further than its end. The second is asked
/// only if `stops_at_the_end`, as a program may rightly read until there is no more.
bool reads_well(const Program& program, const std::string& input, bool stops_at_the_end);

}  // namespace tempter
