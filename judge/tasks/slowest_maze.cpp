#include "judge/tasks/slowest_maze.h"

#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "judge/run/fork_server/fork_server.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// A run is stopped at this many times the limit, which is enough to know.
constexpr double kLimitsToWait = 3;

RunResult run_alone(const Program& program, const Maze& maze) {
  return program.run(print_cases({&maze, 1}), kLimitsToWait * program.time_limit());
}

CostMeter block_counter(const Program& coverage_build) {
  return [server = std::make_shared<ForkServer>(coverage_build)](
             const Maze& maze, const std::function<bool()>& is_over) {
    server->run(print_cases({&maze, 1}), UINT64_MAX, is_over);
    return server->trace().work;
  };
}

CostMeter microsecond_counter(const Program& program) {
  return [&program](const Maze& maze, const std::function<bool()>& /*is_over*/) {
    return 1 + static_cast<std::uint64_t>(1e6 * run_alone(program, maze).cpu_seconds);
  };
}

}  // namespace

SlowestForProgram fuzz_for_slowest(const Program& program, const FuzzOptions& options,
                                   const Progress& progress) {
  const CoverageBuild build = build_for_coverage(program, {});
  Slowest slowest = climb_to_slowest(options, progress, [&] {
    return build.program ? block_counter(*build.program) : microsecond_counter(program);
  });
  if (!build.program) slowest.work.reset();
  for (int round = 0; round < kTimedRuns && !slowest.unfinished; ++round) {
    const RunResult run = run_alone(program, slowest.maze);
    slowest.seconds = round == 0 ? run.cpu_seconds : std::min(slowest.seconds, run.cpu_seconds);
    slowest.unfinished = run.ending == Ending::CpuLimit || run.ending == Ending::WallLimit;
  }

  const MazeProblem problem(options.max_side);
  std::optional<Failure> failure = judge_input(Tester(problem, program), {case_of(slowest.maze)});
  if (failure->trial.verdict == Verdict::AC) failure.reset();
  return {{report_on_search(program, problem, options.seed, slowest.mazes_tried, failure),
           build.no_coverage},
          slowest,
          program.time_limit()};
}

}  // namespace tempter
