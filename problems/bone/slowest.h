// The search for the legal maze that costs a program, or one of Tempter's solvers, most.
#pragma once

#include "problems/bone/hunt.h"
#include "solvers/registry.h"

namespace tempter {

struct Slowest {
  Maze maze;
  /// Basic blocks for a program, and budget units for a solver. Nothing where time was the guide.
  std::optional<std::uint64_t> work;
  /// CPU time on this maze alone: the least of three runs of the real build.
  double seconds = 0;
  /// The runs were stopped, so `seconds` is a lower bound.
  bool unfinished = false;
  std::uint64_t mazes_tried = 0;
  std::string blind_because;
};

Slowest find_slowest(const Program& program, const HuntOptions& options, const Progress& progress);

/// A null solver stands for what `solve` does by default.
Slowest find_slowest(const SolverEntry* solver, const HuntOptions& options,
                     const Progress& progress);

}  // namespace tempter
