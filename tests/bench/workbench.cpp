#include "tests/bench/workbench.h"

#include "base/sandbox/tool_cache.h"
#include "judge/run/build.h"

namespace tempter {

std::vector<std::string> bench_environment() {
  return {"PATH=/usr/bin:/bin", "XDG_CACHE_HOME=" + tool_cache_root().parent_path().string()};
}

Workbench::Workbench(const fs::path& baseline_source)
    : baseline_(build_submission(baseline_source, {})) {}

Workbench::Timed Workbench::timed(const std::vector<std::string>& arguments,
                                  const std::string& input, int runs) const {
  Timed fastest;
  for (int round = 0; round < runs; ++round) {
    RunResult result = run({.arguments = arguments,
                            .environment = bench_environment(),
                            .folder = folder(),
                            .input = input});
    if (!result.succeeded())
      throw HarnessError("{} {}: {}{}", arguments[0], describe_ending(result), result.errors,
                         result.output.substr(0, 2000));
    if (round == 0 || result.busy_seconds < fastest.seconds)
      fastest = {result.busy_seconds, std::move(result)};
  }
  return fastest;
}

Workbench::Timed Workbench::shell(const std::string& script) const {
  return timed({"/bin/bash", "-ec", script, tempter_, baseline()}, "", 1);
}

Json Workbench::report_of(std::vector<std::string> words) const {
  words.insert(words.begin(), tempter_);
  words.emplace_back("--json");
  fs::remove_all(folder() / "tempter-out");
  return Json::parse(
      run({.arguments = words, .environment = bench_environment(), .folder = folder()}).output);
}

}  // namespace tempter
