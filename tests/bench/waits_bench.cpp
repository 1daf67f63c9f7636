// What people wait for, and what they get for it, beside the last release.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/scan.h"
#include "base/stopwatch.h"
#include "cli/report/layout.h"
#include "tests/bench/bench.h"
#include "tests/bench/planting.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kWrongProgramsTimedAlone = 5;
constexpr int kDrawsOfASlip = 8;

constexpr std::string_view kTestlibGenerator = R"(#include "testlib.h"
int main(int count, char** words) {
  registerGen(count, words, 1);
  int n = rnd.next(1, 10);
  println(n);
  std::vector<int> values(n);
  for (int& value : values) value = rnd.next(-20, 20);
  println(values);
}
)";

fs::path example(std::string_view path) {
  return fs::path(TEMPTER_SOURCE_FOLDER) / "corpus" / path;
}

Words joined_words(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

BenchRow wait_row(std::string work, double ours, double baseline, double target) {
  return {std::move(work), duration_text(ours), duration_text(baseline), baseline / ours, target};
}

BenchRow count_row(std::string what, const Json& ours, const Json& released,
                   const std::function<bool(const Json&)>& counts) {
  const auto count = [&](const Json& check) {
    return static_cast<double>(std::ranges::count_if(check.at("submissions"), counts));
  };
  return {"  " + std::move(what), fmt::format("{}", count(ours)),
          fmt::format("{}", count(released)), count(ours) / std::max(1.0, count(released)), 1};
}

bool is_rejected_entry(const Json& one) { return one["verdict"] != "AC" && one["verdict"] != "CE"; }

class Waits {
 public:
  explicit Waits(const WaitSample& sample)
      : sample_(sample), bench_(example("submissions/accepted.cpp")) {}

  BenchRows measure() {
    const Words brute_force{"--reference",
                            problem_ / "submissions/time_limit_exceeded/every_run.cpp", "--grammar",
                            problem_ / "input_validators/input.ctd"};
    add_one("a right C++ program", {example("submissions/accepted.cpp")}, 3, 1 / 1.4);
    add_one("a right Python program", {example("submissions/accepted.py")}, 1, 2.5);
    add_one("a right program and a brute force",
            joined_words({problem_ / "submissions/accepted/running_sum.cpp"}, brute_force), 1, 2);
    const Words wrong =
        joined_words({problem_ / "submissions/wrong_answer/empty_run.cpp"}, brute_force);
    rows_.push_back(wait_row("first verdict, own problem", first_output(bench_.tempter(), wrong),
                             first_output(sample_.release, wrong), 5));
    add_testlib();
    add_class("a class of planted slips", planted_class(), 3);
    const auto [seconds, report] = add_class("the real class", sample_.folder, 0);
    rows_.push_back(wait_row("  again, to its first run",
                             timed_check(bench_.tempter(), {sample_.folder}).seconds, seconds, 30));
    add_first_verdicts(report);
    return rows_;
  }

 private:
  struct TimedCheck {
    double seconds = 0;
    Json report;
  };

  RunResult run_here(const Words& words, const Words& environment = bench_environment()) const {
    RunResult result =
        run({.arguments = words, .environment = environment, .folder = bench_.folder()});
    if (result.ending != Ending::Exited || result.code > 1)
      throw HarnessError("{} {}: {}", words[0], describe_ending(result), result.errors);
    return result;
  }

  TimedCheck timed_check(const std::string& command, const Words& words) const {
    const Stopwatch clock;
    const RunResult result = run_here(joined_words({command, "check", "--json"}, words));
    return {clock.seconds(), Json::parse(result.output)};
  }

  /// Until the first line of the report, by the wall clock.
  double first_output(const std::string& command, const Words& words,
                      const Words& environment = bench_environment()) const {
    constexpr const char* kScript = R"(begun=$EPOCHREALTIME
        "$@" | { read -r line; echo "$begun $EPOCHREALTIME $line"; cat >/dev/null; })";
    const RunResult result = run_here(
        joined_words({"/bin/bash", "-c", kScript, "", command, "check", "--no-cache"}, words),
        environment);
    const std::vector<std::string_view> fields = split(result.output, " ");
    if (fields.size() < 3 || has_text(result.output, "  AC  "))
      throw HarnessError("{} was not rejected: {}", words[0], result.errors);
    return std::stod(std::string(fields[1])) - std::stod(std::string(fields[0]));
  }

  void add_one(std::string work, Words words, int runs, double target) {
    words.emplace_back("--no-cache");
    double ours = HUGE_VAL;
    double released = HUGE_VAL;
    for (int round = 0; round < runs; ++round) {
      ours = std::min(ours, timed_check(bench_.tempter(), words).seconds);
      released = std::min(released, timed_check(sample_.release, words).seconds);
    }
    rows_.push_back(wait_row(std::move(work), ours, released, target));
  }

  void add_testlib() {
    // No earlier run of the benchmark has built this one.
    write_file(bench_.folder() / "gen.cpp",
               fmt::format("{}// {}\n", kTestlibGenerator, bench_.folder().string()));
    const std::string wrong = problem_ / "submissions/wrong_answer/empty_run.cpp";
    const std::string right = bench_.folder() / "right.cpp";
    write_file(right,
               fmt::format("{}// {}\n",
                           read_file(problem_ / "submissions/accepted/running_sum.cpp"), right));
    constexpr const char* kLoop =
        R"(g++ -O2 -I"$0" gen.cpp -o gen; g++ -O2 "$1" -o wrong; g++ -O2 "$2" -o right
        for ((seed = 1; ; seed++)); do ./gen $seed >in; ./wrong <in >got; ./right <in >due; cmp -s got due || break; done)";
    const Stopwatch clock;
    run_here({"/bin/bash", "-ec", kLoop, sample_.testlib, wrong, right});
    const double loop = clock.seconds();
    const Words words{wrong,     "--reference", right,          "--generator",
                      "gen.cpp", "--include",   sample_.testlib};
    rows_.push_back(wait_row("first verdict with testlib, to a shell loop",
                             first_output(bench_.tempter(), words), loop, 1));
    rows_.push_back(
        wait_row("  on the second run", first_output(bench_.tempter(), words), loop, 5));
  }

  /// One rejected slip in each of the styles, which are in four languages.
  fs::path planted_class() const {
    fs::path folder = bench_.folder() / "planted";
    Random random(0);
    for (const fs::path& file : files_below(example("styles"))) {
      for (int draw = 0; draw < kDrawsOfASlip; ++draw) {
        const auto slip = static_cast<Slip>(random.below(kSlipNames.size()));
        const std::optional<PlantedSource> planted =
            plant({read_file(file)}, file.extension() == ".py", slip, random);
        if (!planted) continue;
        write_file(folder / file.filename(), planted->source);
        if (is_rejected_entry(timed_check(bench_.tempter(),
                                          {folder / file.filename(), "--no-explain", "--no-cache"})
                                  .report.at("submissions")
                                  .at(0)))
          break;
        fs::remove(folder / file.filename());
      }
    }
    return folder;
  }

  TimedCheck add_class(std::string work, const fs::path& folder, double target) {
    const TimedCheck released = timed_check(sample_.release, {folder, "--no-cache"});
    TimedCheck ours = timed_check(bench_.tempter(), {folder});
    rows_.push_back(wait_row(std::move(work), ours.seconds, released.seconds, target));
    rows_.push_back(count_row("rejected", ours.report, released.report, is_rejected_entry));
    rows_.push_back(count_row("with a line", ours.report, released.report,
                              [](const Json& one) { return !one["cause"].is_null(); }));
    rows_.push_back(count_row("repaired", ours.report, released.report,
                              [](const Json& one) { return !one["repair"].is_null(); }));
    return ours;
  }

  void add_first_verdicts(const Json& report) {
    double ours = 0;
    double released = 0;
    std::size_t count = 0;
    for (const Json& one : report.at("submissions")) {
      if (!is_rejected_entry(one) || ++count > kWrongProgramsTimedAlone) continue;
      ours += first_output(bench_.tempter(), {one["path"]});
      released += first_output(sample_.release, {one["path"]});
    }
    if (count > 0)
      rows_.push_back(wait_row("first verdicts of its first wrong programs", ours, released, 5));
  }

  const WaitSample& sample_;
  Workbench bench_;
  fs::path problem_ = example("problems/best-run");
  BenchRows rows_;
};

}  // namespace

BenchRows compare_waits(const WaitSample& sample) { return Waits(sample).measure(); }

}  // namespace tempter
