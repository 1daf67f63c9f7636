#include <fmt/format.h>

#include "base/encoding.h"
#include "base/stopwatch.h"
#include "cli/report/layout.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/shapes.h"
#include "oracle/geometry.h"
#include "oracle/small_mazes.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "tests/bench/bench.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

BenchRow by_time(std::string work, double ours, double baseline, double target) {
  return {std::move(work), duration_text(ours), duration_text(baseline), baseline / ours, target};
}

BenchRow by_rate(std::string work, double ours, double baseline, double target) {
  const auto text = [](double rate) {
    return with_commas(static_cast<std::uint64_t>(rate)) + " cases/s";
  };
  return {std::move(work), text(ours), text(baseline), ours / baseline, target};
}

std::string megabytes_text(double bytes) { return fmt::format("{:.1f} MB", bytes / (1 << 20)); }

BenchRows race_on(const fs::path& source, const std::string& work, const Cases& cases,
                  double target) {
  const Workbench bench(source);
  const std::string input = print_cases(cases);
  const Workbench::Timed ours = bench.timed({bench.tempter(), "solve"}, input, 5);
  const Workbench::Timed baseline = bench.timed({bench.baseline()}, input, 3);
  if (ours.run.output != baseline.run.output)
    throw HarnessError("the baseline program gives other answers");
  constexpr double kAllowed = 20 << 20;
  const auto peak = static_cast<double>(ours.run.peak_bytes);
  return {by_time(work, ours.seconds, baseline.seconds, target),
          {"  its peak memory, against the allowance", megabytes_text(peak),
           megabytes_text(kAllowed), kAllowed / peak, 1}};
}

BenchRows open_mazes(const fs::path& source) {
  Random random(1);
  Cases cases;
  while (cases.size() < 50'000) {
    const Maze grid = scattered_maze(random, {6, 6}, 5);
    const Maze maze = grid.with_steps(random.between(1, grid.open_cells() - 1));
    if (has_right_parity(maze)) cases.push_back(maze);
  }
  return {race_on(source, "solve, 50,000 6x6 mazes with 5% walls", cases, 500)[0]};
}

BenchRows small_mazes(const fs::path& source) {
  Random random(1);
  return race_on(source, "solve, a million mazes up to 4x4",
                 generate(&family_named("uniform"), 1'000'000, random, 4), 5);
}

BenchRows slowest_mazes(const fs::path& source) {
  const Workbench bench(source);
  const auto slowest_of = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--slow", "--time", "20", "--seed", "1"});
    return parse_cases(bench.report_of(words)["slowest"]["input"].get<std::string>()).at(0);
  };
  const Maze ours = slowest_of({"fuzz"});
  const Maze theirs = slowest_of({"fuzz", source});
  const auto on_copies = [&](const std::string& work, std::size_t copies, double target) {
    return by_time(
        work, bench.timed({bench.tempter(), "solve"}, print_cases(Cases(copies, ours)), 20).seconds,
        bench.timed({bench.baseline()}, print_cases(Cases(copies, theirs)), 2).seconds, target);
  };
  return {on_copies("solve, each on its slowest maze, 50 times", 50, 500),
          on_copies("  once, where starting dominates", 1, 0)};
}

BenchRows sweeps(const fs::path& source) {
  const Workbench bench(source);
  const auto sweep_seconds = [&](const char* cells, const char* jobs) {
    return bench.timed({bench.tempter(), "sweep", "--max-cells", cells, "--jobs", jobs}, "", 3)
        .seconds;
  };
  double baseline = 0;
  for (const MazesOfSize& size : sizes_up_to(12)) {
    Cases cases;
    for (std::uint64_t index = 0; index < size.count(); ++index) {
      for (int steps = 1; steps <= limits::kMaxLegalSteps; ++steps)
        cases.push_back(size[index].with_steps(steps));
    }
    baseline += bench.timed({bench.baseline()}, print_cases(cases), 1).seconds;
  }
  return {by_time("sweep of 12 cells, one core", sweep_seconds("12", "1"), baseline, 10),
          by_time("sweep of 15 cells, 2 jobs against 1", sweep_seconds("15", "2"),
                  sweep_seconds("15", "1"), 1.8)};
}

BenchRows campaigns(const fs::path& source) {
  const Workbench bench(source);
  const auto rate = [&](const char* jobs) {
    const Json report = bench.report_of({"fuzz", "--time", "30", "--seed", "1", "--jobs", jobs});
    return report["cases"].get<double>() / report["seconds"].get<double>();
  };
  return {by_rate("fuzz, 2 jobs against 1", rate("2"), rate("1"), 1.8)};
}

BenchRows classes(const fs::path& source) {
  const Workbench bench(source);
  const auto check_class = [&](int size) {
    for (int index = 0; index < size; ++index) {
      write_file(bench.folder() / "class" / fmt::format("{}{}", index, source.extension().string()),
                 read_file(source) + std::string(index, '\n'));
    }
    // Tempter's own peak. The kernel's figure for an ended process would be its compiler's.
    const Workbench::Timed timed =
        bench.shell(R"sh("$0" check class --no-cache > /dev/null & check=$!
        while now=$(grep -s VmHWM /proc/$check/status); do peak=$now; sleep 0.2; done
        wait $check; echo "${peak//[^0-9]/}")sh");
    return std::pair(timed.seconds, 1024 * std::stod(timed.run.output));
  };
  const auto [few_seconds, few_bytes] = check_class(10);
  const auto [many_seconds, many_bytes] = check_class(100);
  return {by_time("check of 100, against ten times 10", many_seconds, 10 * few_seconds, 1),
          {"  its peak memory", megabytes_text(many_bytes), megabytes_text(few_bytes),
           few_bytes / many_bytes, 0.95}};
}

BenchRows first_catches(const fs::path& source) {
  const Json gains = Workbench(source).report_of(
      {"faults", "--score", "--max-cases", "1000000"})["gain_over_uniform"];
  return {{"cases to the first catch, by libFuzzer", "", "", gains["libfuzzer"], 100},
          {"  by the generators alone", "", "", gains["families"], 100}};
}

}  // namespace

std::vector<CommandBenchmark> command_benchmarks() {
  return {{"open", open_mazes},    {"slowest", slowest_mazes}, {"small", small_mazes},
          {"sweep", sweeps},       {"fuzz", campaigns},        {"class", classes},
          {"catch", first_catches}};
}

}  // namespace tempter
