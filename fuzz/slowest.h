// The search for the legal maze that costs most, by whatever measure the caller has.
#pragma once

#include <optional>

#include "base/progress.h"
#include "base/shard.h"
#include "solvers/registry.h"

namespace tempter {

/// What every kind of `tempter fuzz` is told.
struct FuzzOptions {
  double seconds = 0;
  int jobs = 1;
  std::uint64_t seed = 0;
  int max_side = limits::kMaxLegalSide;
  Shard shard;
};

struct Slowest {
  Maze maze;
  /// A checked path, if its answer is YES.
  std::optional<Path> path;
  /// Basic blocks for a program, and budget units for a solver. Nothing where time was the guide.
  std::optional<std::uint64_t> work;
  /// CPU time on this maze alone: the least of kTimedRuns runs.
  double seconds = 0;
  /// The runs were stopped, so `seconds` is a lower bound.
  bool unfinished = false;
  std::uint64_t mazes_tried = 0;
};

inline constexpr int kTimedRuns = 3;

/// Gives the cost of a maze. It may give up, with the cost so far, once `is_over` says so.
using CostMeter = std::function<std::uint64_t(const Maze&, const std::function<bool()>& is_over)>;

/// Each job climbs on its own, with a meter of its own. The result is not timed yet.
Slowest climb_to_slowest(const FuzzOptions& options, const Progress& progress,
                         const std::function<CostMeter()>& make_meter);

/// A null solver stands for what `solve` does by default.
Slowest find_slowest(const SolverEntry* solver, const FuzzOptions& options,
                     const Progress& progress);

}  // namespace tempter
