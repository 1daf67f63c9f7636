// `fuzz` on a problem of the user's own, against the loop that one would write in a shell.
#include "base/encoding.h"
#include "base/stopwatch.h"
#include "judge/run/build.h"
#include "tests/bench/bench.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

constexpr int kRoundsOfTheShellLoop = 1000;
constexpr double kTargetOverAShellLoop = 5;

/// Hardly two seeds give the same input, so no answer comes from memory.
constexpr std::string_view kGeneratorSource = R"(#include <cstdio>
#include <cstdlib>
int main(int, char** words) {
  srand(atoi(words[1]));
  int n = 3 + rand() % 10;
  printf("%d\n", n);
  for (int i = 1; i <= n; i++) printf("%d%c", rand() % 2001 - 1000, i < n ? ' ' : '\n');
}
)";

struct Pace {
  double inputs = 0;
  double wall_seconds = 0;
  double cpu_seconds = 0;
};

BenchRow row_by(double Pace::* clock, std::string work, const Pace& ours, const Pace& loop,
                double target) {
  const auto rate = [&](const Pace& pace) { return pace.inputs / pace.*clock; };
  const auto text = [&](const Pace& pace) {
    return with_commas(static_cast<std::uint64_t>(rate(pace))) + " inputs/s";
  };
  return {std::move(work), text(ours), text(loop), rate(ours) / rate(loop), target};
}

}  // namespace

BenchRows own_problem_against_a_shell_loop(const fs::path& /*baseline*/) {
  const fs::path solution = fs::path(TEMPTER_SOURCE_FOLDER) /
                            "corpus/problems/best-run/submissions/accepted/running_sum.cpp";
  const Workbench bench(solution);
  const fs::path source = bench.folder() / "gen.cpp";
  write_file(source, kGeneratorSource);
  const std::unique_ptr<Program> generator = build_submission(source, {});

  const Stopwatch loop_clock;
  const RunResult looped =
      bench
          .shell(fmt::format(R"(for ((seed = 1; seed <= {}; seed++)); do '{}' $seed > in
                                "$1" < in > expected; "$1" < in > got; cmp expected got; done)",
                             kRoundsOfTheShellLoop, fs::path(generator->executable()).string()))
          .run;
  const Pace loop{kRoundsOfTheShellLoop, loop_clock.seconds(), looped.cpu_seconds};

  const auto fuzzed_for = [&](const char* seconds) {
    fs::remove_all(bench.folder() / "tempter-out");
    const Stopwatch clock;
    const RunResult run =
        bench
            .timed({bench.tempter(), "fuzz", solution, "--reference", solution, "--generator",
                    source, "--time", seconds, "--jobs", "1", "--seed", "1", "--json"},
                   "", 1)
            .run;
    return Pace{Json::parse(run.output)["submission"]["cases"].get<double>(), clock.seconds(),
                run.cpu_seconds};
  };
  // The loop's programs are built already. The difference of two runs leaves out Tempter's builds.
  const Pace brief = fuzzed_for("5");
  const Pace whole = fuzzed_for("45");
  const Pace built{whole.inputs - brief.inputs, whole.wall_seconds - brief.wall_seconds,
                   whole.cpu_seconds - brief.cpu_seconds};
  return {row_by(&Pace::wall_seconds, "fuzz of an own problem, against a loop", built, loop,
                 kTargetOverAShellLoop),
          row_by(&Pace::cpu_seconds, "  by CPU time", built, loop, 0),
          row_by(&Pace::cpu_seconds, "  by CPU time, 45 s with its builds", whole, loop, 0)};
}

}  // namespace tempter
