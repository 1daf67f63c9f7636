#include "judge/custom/time_limit.h"

#include <cmath>

#include "base/log.h"
#include "base/parallel.h"
#include "base/sandbox/sandbox.h"
#include "base/sandbox/tool_cache.h"

namespace tempter::custom {
namespace {

/// No judge's limit is longer, so a solution that needs more is only slow here.
constexpr double kMostSecondsForATest = 30;

double slowest_run(const Tool& solution, const GivenTests& given, int jobs) {
  LoggedStep step(solution.name(), "time the accepted solution");
  std::mutex mutex;
  double slowest = 0;
  parallel_for(given.all().size(), jobs, [&](std::size_t index) {
    if (const std::lock_guard lock(mutex); slowest >= kMostSecondsForATest) return;
    const RunResult run = solution.run({}, given.all()[index].input(), kMostSecondsForATest);
    const std::lock_guard lock(mutex);
    slowest = std::max(slowest, run.cpu_seconds);
  });
  step.ends_with("{:.2f} s at most", slowest);
  return slowest;
}

double remembered_slowest_run(const Tool& solution, const GivenTests& given, int jobs) {
  const Program& program = solution.program();
  std::string key = given.key() + program.recipe().source;
  for (const ProjectPart& part : program.origin().parts) key += part.source;
  std::optional<double> seconds;
  const std::optional<fs::path> folder =
      cached_folder("time-" + content_hash(key), find_tool(program.recipe().compiler).value_or(""),
                    [&](const fs::path& empty) {
                      seconds = slowest_run(solution, given, jobs);
                      write_file(empty / "seconds", fmt::format("{}", *seconds));
                      return true;
                    });
  if (seconds) return *seconds;
  return folder ? std::strtod(read_file(*folder / "seconds").c_str(), nullptr)
                : slowest_run(solution, given, jobs);
}

}  // namespace

JudgeOptions with_derived_time_limit(JudgeOptions options, const Description& problem,
                                     const GivenTests& given, const References& references,
                                     int jobs) {
  if (problem.time_limit || given.all().empty() || problem.accepted.empty()) return options;
  const auto limit_for = [&](double seconds) {
    return problem.time_resolution *
           std::max(1.0, std::ceil(seconds * problem.time_multiplier / problem.time_resolution));
  };
  double slowest = 0;
  double slowest_less_allowance = 0;
  bool has_slow_language = false;
  for (const Tool* solution : references.accepted()) {
    const double seconds = remembered_slowest_run(*solution, given, jobs);
    const double factor = solution->program().language().time_factor;
    slowest = std::max(slowest, seconds);
    slowest_less_allowance = std::max(slowest_less_allowance, seconds / factor);
    has_slow_language = has_slow_language || factor > 1;
  }
  options.time_limit = limit_for(slowest_less_allowance);
  if (has_slow_language) options.longest_time_limit = limit_for(slowest);
  return options;
}

}  // namespace tempter::custom
