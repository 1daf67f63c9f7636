#include "problems/bone/slowest.h"

#include <atomic>
#include <mutex>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "fuzz/store/corpus.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"
#include "problems/bone/guided_run.h"

namespace tempter {
namespace {

constexpr int kTimedRuns = 3;
/// A run is stopped at this many times the limit, which is enough to know.
constexpr double kLimitsToWait = 3;
/// Some ten seconds. `naive` on 8x8 would otherwise run for years.
constexpr std::uint64_t kMostSolverWork = 2'000'000'000;

using Scale = std::function<std::uint64_t(const Maze&)>;

class Climb {
 public:
  Climb(const HuntOptions& options, const Progress& progress)
      : options_(options), progress_(progress) {}

  /// Each job climbs on its own, with a scale of its own.
  void with_scales(const std::function<Scale()>& make_scale) {
    parallel_for(options_.jobs, options_.jobs, [&](std::size_t job) {
      const Scale weigh = make_scale();
      Random random(options_.seed, (job << 20) + options_.shard.number);
      SlowSearch search(options_.max_side);
      do {
        throw_if_interrupted();
        const Maze maze = search.propose(random);
        if (search.has_tried(maze)) continue;
        search.record(maze, weigh(maze));
        ++tried_;
      } while (!is_over());
      keep(search.slowest());
    });
  }

  void with_libfuzzer(const Program& coverage_build) {
    parallel_for(options_.jobs, options_.jobs, [&](std::size_t job) {
      const ScratchFolder corpus;  // one each: sharing would make every job pay for every find
      add_to_corpus(corpus.path(), print_cases(Cases(1)));
      std::uint64_t counted_so_far = 0;
      const auto should_stop = [&](const Tally& tally) {
        const std::uint64_t now = tally.cases;
        tried_ += now - std::exchange(counted_so_far, now);
        return is_over();
      };
      keep(
          run_guided(coverage_build, Quarry::SlowestMaze, options_, job, corpus.path(), should_stop)
              .slowest);
    });
  }

  Slowest result() const {
    if (best_.work == 0) throw HarnessError("no maze was measured, so the search shows nothing");
    return {
        .maze = best_.maze, .work = best_.work, .mazes_tried = std::max<std::uint64_t>(tried_, 1)};
  }

 private:
  bool is_over() const {
    progress_(clock_.seconds() / options_.seconds, counted(tried_, "maze"));
    return clock_.seconds() > options_.seconds;
  }

  void keep(const WeighedMaze& found) {
    const std::lock_guard lock(mutex_);
    if (found.work > best_.work) best_ = found;
  }

  const HuntOptions& options_;
  const Progress& progress_;
  Stopwatch clock_;
  WeighedMaze best_;
  std::atomic<std::uint64_t> tried_{0};
  std::mutex mutex_;
};

RunResult run_alone(const Program& program, const Maze& maze) {
  return program.run(print_cases({&maze, 1}), kLimitsToWait * program.time_limit());
}

Scale scale_of(const SolverEntry* entry) {
  const std::shared_ptr<Solver> solver = entry != nullptr ? entry->make() : nullptr;
  return [solver](const Maze& maze) {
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

Slowest find_slowest(const Program& program, const HuntOptions& options, const Progress& progress) {
  const CoverageBuild build = build_for_coverage(program, Quarry::SlowestMaze);
  Climb climb(options, progress);
  if (build.program) {
    climb.with_libfuzzer(*build.program);
  } else {
    climb.with_scales([&]() -> Scale {
      return [&](const Maze& maze) {
        return 1 + static_cast<std::uint64_t>(1e6 * run_alone(program, maze).cpu_seconds);
      };
    });
  }
  Slowest slowest = climb.result();
  slowest.blind_because = build.blind_because;
  if (!build.program) slowest.work.reset();
  for (int round = 0; round < kTimedRuns && !slowest.unfinished; ++round) {
    const RunResult run = run_alone(program, slowest.maze);
    slowest.seconds = round == 0 ? run.cpu_seconds : std::min(slowest.seconds, run.cpu_seconds);
    slowest.unfinished = run.ending == Ending::CpuLimit || run.ending == Ending::WallLimit;
  }
  return slowest;
}

Slowest find_slowest(const SolverEntry* solver, const HuntOptions& options,
                     const Progress& progress) {
  Climb climb(options, progress);
  climb.with_scales([&] { return scale_of(solver); });
  Slowest slowest = climb.result();
  const Scale weigh = scale_of(solver);
  for (int round = 0; round < kTimedRuns && !slowest.unfinished; ++round) {
    const Stopwatch clock;
    slowest.unfinished = weigh(slowest.maze) > kMostSolverWork;
    slowest.seconds = round == 0 ? clock.seconds() : std::min(slowest.seconds, clock.seconds());
  }
  return slowest;
}

}  // namespace tempter
