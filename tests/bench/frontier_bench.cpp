#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>
#include <span>
#include <unordered_map>

#include "base/errors.h"
#include "cli/report/layout.h"
#include "solvers/frontier.h"
#include "tests/bench/bench.h"

namespace tempter {
namespace {

/// Frontier's states and moves, in the usual pair of hash maps. For grids without walls.
LengthSet lengths_by_hash_map(const Maze& maze) {
  std::unordered_map<plugs::State, std::uint64_t> before{{plugs::kEmpty, 1}};
  std::unordered_map<plugs::State, std::uint64_t> after;
  for (int index = 0; index < maze.cells(); ++index) {
    const Cell cell{index / maze.cols(), index % maze.cols()};
    const bool is_end = cell == maze.start() || cell == maze.door();
    after.clear();
    for (const auto& [state, used] : before) {
      const plugs::Moves moves = plugs::moves_from(
          state, cell.col, maze.cols(), is_end ? plugs::CellKind::End : plugs::CellKind::Floor);
      for (const plugs::Move& move : std::span(moves.list).first(moves.count)) {
        if (cell.row + 1 == maze.rows() && (move.exits & plugs::kExitDown) != 0) continue;
        // A path's first cell costs no step.
        after[move.next] |= move.uses_cell && state != plugs::kEmpty ? used << 1 : used;
      }
    }
    before.swap(after);
  }
  return before[plugs::kComplete];
}

class FastestRuns final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double each = run.cpu_accumulated_time / static_cast<double>(run.iterations);
      double& least = seconds.try_emplace(run.run_name.function_name, each).first->second;
      least = std::min(least, each);
    }
  }

  std::map<std::string, double> seconds;
};

template <class Solve>
void add_benchmark(const std::string& name, Solve solve) {
  benchmark::RegisterBenchmark(name.c_str(), [solve](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(solve());
  })->Repetitions(3);
}

}  // namespace

BenchRows compare_frontier() {
  Frontier frontier;
  for (const int side : {6, 8}) {
    const Maze maze(side, side, 1, {0, 0}, {side - 1, side - 2});
    const auto by_table = [&frontier, maze] {
      WorkBudget unlimited;
      return frontier.all_lengths(maze, unlimited).value_or(0);
    };
    if (by_table() != lengths_by_hash_map(maze)) throw HarnessError("the two DPs disagree");
    add_benchmark(fmt::format("table {}", side), by_table);
    add_benchmark(fmt::format("map {}", side), [maze] { return lengths_by_hash_map(maze); });
  }
  FastestRuns runs;
  benchmark::RunSpecifiedBenchmarks(&runs);
  BenchRows rows;
  for (const int side : {6, 8}) {
    const double ours = runs.seconds.at(fmt::format("table {}", side));
    const double baseline = runs.seconds.at(fmt::format("map {}", side));
    rows.push_back({fmt::format("frontier, open {0}x{0}", side), duration_text(ours),
                    duration_text(baseline), baseline / ours, 4});
  }
  return rows;
}

}  // namespace tempter
