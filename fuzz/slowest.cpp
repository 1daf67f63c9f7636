#include "fuzz/slowest.h"

#include <atomic>
#include <mutex>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "fuzz/generate/slow_search.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

/// Some ten seconds. `naive` on 8x8 would otherwise run for years.
constexpr std::uint64_t kMostSolverWork = 2'000'000'000;

CostMeter meter_of(const SolverEntry* entry) {
  const std::shared_ptr<Solver> solver = entry != nullptr ? entry->make() : nullptr;
  return [solver](const Maze& maze, const std::function<bool()>& /*is_over*/) {
    WorkBudget budget(kMostSolverWork);
    Path path;
    if (solver) {
      solver->solve(maze, budget, path);
    } else {
      reference().solve(maze, budget);
    }
    return budget.spent();
  };
}

}  // namespace

Slowest climb_to_slowest(const FuzzOptions& options, const Progress& progress,
                         const std::function<CostMeter()>& make_meter) {
  const Stopwatch clock;
  std::atomic<std::uint64_t> tried{0};
  const std::function<bool()> is_over = [&] {
    throw_if_interrupted();
    progress(clock.seconds() / options.seconds, counted(tried, "maze"));
    return clock.seconds() > options.seconds;
  };
  MazeWithWork best;
  std::mutex mutex;
  parallel_for(options.jobs, options.jobs, [&](std::size_t job) {
    const CostMeter cost_of = make_meter();
    Random random(options.seed, (job << 20) + options.shard.number);
    SlowSearch search(options.max_side);
    do {
      const Maze maze = search.propose(random);
      if (search.has_tried(maze)) continue;
      search.record(maze, cost_of(maze, is_over));
      ++tried;
    } while (!is_over());
    const std::lock_guard lock(mutex);
    if (search.slowest().work > best.work) best = search.slowest();
  });
  if (best.work == 0) throw HarnessError("no maze was measured, so the search shows nothing");
  Slowest slowest{.maze = best.maze, .work = best.work, .mazes_tried = tried};
  // Only a YES is confirmed: past the legal sizes, confirming a NO can take minutes.
  if (reference().solve(best.maze) && reference().confirmed(best.maze)) {
    slowest.path = reference().path();
  }
  return slowest;
}

Slowest find_slowest(const SolverEntry* solver, const FuzzOptions& options,
                     const Progress& progress) {
  Slowest slowest = climb_to_slowest(options, progress, [&] { return meter_of(solver); });
  const CostMeter cost_of = meter_of(solver);
  for (int round = 0; round < kTimedRuns && !slowest.unfinished; ++round) {
    const Stopwatch clock;
    slowest.unfinished = cost_of(slowest.maze, {}) > kMostSolverWork;
    slowest.seconds = round == 0 ? clock.seconds() : std::min(slowest.seconds, clock.seconds());
  }
  return slowest;
}

}  // namespace tempter
