// What people wait for, and what is caught, beside the last release.
#include <fmt/format.h>

#include <algorithm>

#include "base/sandbox/sandbox.h"
#include "base/stopwatch.h"
#include "cli/report/layout.h"
#include "tests/bench/bench.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

constexpr int kClassSize = 100;
constexpr int kCutsBesideTheRelease = 40;

class Waits {
 public:
  explicit Waits(const WaitSample& sample) : sample_(sample), bench_(sample.program) {}

  BenchRows measure() const {
    const fs::path examples = TEMPTER_SOURCE_FOLDER "/corpus";
    const fs::path wrong = examples / "submissions/count_cut_too_eager.cpp";
    const fs::path whole_class = sample_.folder.empty() ? copied_class() : sample_.folder;
    const double released_class = timed_check(sample_.release, {whole_class}).seconds;
    const double first = timed_check(bench_.tempter(), {whole_class}).seconds;
    const double again = timed_check(bench_.tempter(), {whole_class}).seconds;
    return {one_program("check, a correct program", sample_.program, 3),
            one_program("check, a correct Java program", examples / "styles/StaticFields.java", 1),
            row("check --no-explain of a wrong one, to g++",
                fastest(bench_.tempter(), {wrong, "--no-explain", "--no-cache"}, 5),
                compilation_seconds(wrong), 0.5),
            row("check, a class of correct programs", first, released_class, 2),
            row("  the same class again", again, released_class, 30),
            caught_cuts()};
  }

 private:
  struct TimedCheck {
    double seconds = 0;
    Json report;
  };

  static BenchRow row(std::string work, double ours, double baseline, double target) {
    return {std::move(work), duration_text(ours), duration_text(baseline), baseline / ours, target};
  }

  TimedCheck timed_check(const std::string& command, std::vector<std::string> words) const {
    words.insert(words.begin(), {command, "check", "--json"});
    const Stopwatch clock;
    const RunResult result =
        run({.arguments = words, .environment = bench_environment(), .folder = bench_.folder()});
    if (result.ending != Ending::Exited || result.code > 1) {
      throw HarnessError("{} {}: {}", command, describe_ending(result), result.errors);
    }
    return {clock.seconds(), Json::parse(result.output)};
  }

  double fastest(const std::string& command, const std::vector<std::string>& words,
                 int runs) const {
    double least = timed_check(command, words).seconds;
    while (--runs > 0) least = std::min(least, timed_check(command, words).seconds);
    return least;
  }

  BenchRow one_program(std::string work, const fs::path& file, int runs) const {
    return row(std::move(work), fastest(bench_.tempter(), {file, "--no-cache"}, runs),
               fastest(sample_.release, {file}, runs), 2);
  }

  double compilation_seconds(const fs::path& file) const {
    return bench_.timed({find_tool("g++").value_or("g++"), "-O2", file, "-o", "plain"}, "", 5)
        .seconds;
  }

  fs::path copied_class() const {
    fs::path folder = bench_.folder() / "class";
    for (int index = 0; index < kClassSize; ++index) {
      write_file(folder / fmt::format("{}{}", index, sample_.program.extension().string()),
                 read_file(sample_.program) + std::string(index, '\n'));
    }
    return folder;
  }

  /// By the search alone, as the release proves no cuts.
  BenchRow caught_cuts() const {
    for (int index = 0; const std::string& source : planted_cut_sources(kCutsBesideTheRelease)) {
      write_file(bench_.folder() / "cuts" / fmt::format("{}.cpp", index++), source);
    }
    const auto caught = [](const TimedCheck& check) {
      return static_cast<double>(std::ranges::count_if(
          check.report.at("submissions"), [](const Json& one) { return one["verdict"] == "WA"; }));
    };
    const double ours = caught(timed_check(bench_.tempter(), {"cuts", "--no-explain"}));
    const double released = caught(timed_check(sample_.release, {"cuts"}));
    return {fmt::format("caught, of {} planted cuts", kCutsBesideTheRelease),
            fmt::format("{}", ours), fmt::format("{}", released), ours / released, 1};
  }

  const WaitSample& sample_;
  Workbench bench_;
};

}  // namespace

BenchRows compare_waits(const WaitSample& sample) { return Waits(sample).measure(); }

}  // namespace tempter
