// libFuzzer target: all solvers, the relations and any injected fault on one judge input.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "fuzz/generate/families.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/targets/target_support.h"
#include "oracle/geometry.h"
#include "oracle/input_check.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

/// Code coverage cannot tell a maze on a cut's boundary from one far inside it. These can.
struct BoundaryCounters {
  static constexpr int kReach = 3;
  static constexpr int kOffsets = 2 * kReach + 1;

  struct ForAnswer {
    std::uint8_t spare_cells[limits::kMaxCells + 1][kOffsets];
    std::uint8_t spare_steps[2 * limits::kMaxSide][kOffsets];
    std::uint8_t size[limits::kMaxSide + 1][limits::kMaxSide + 1];
    std::uint8_t walls[limits::kMaxCells];
    std::uint8_t size_change[3][3];
  } answers[2];
};

__attribute__((section("__libfuzzer_extra_counters"), used)) BoundaryCounters boundary_counters;

void count_nearness(const Maze& maze, const Maze& previous, bool yes) {
  const auto offset = [](int value) {
    return std::clamp(value, -BoundaryCounters::kReach, BoundaryCounters::kReach) +
           BoundaryCounters::kReach;
  };
  const auto trend = [](int now, int before) { return std::clamp(now - before, -1, 1) + 1; };
  const int straight = distance(maze.start(), maze.door());
  auto& counters = boundary_counters.answers[yes ? 1 : 0];
  counters.spare_cells[maze.open_cells()][offset(maze.open_cells() - 1 - maze.steps())] = 1;
  counters.spare_steps[straight][offset(maze.steps() - straight)] = 1;
  counters.size[maze.rows()][maze.cols()] = 1;
  counters.walls[maze.wall_count()] = 1;
  counters.size_change[trend(maze.rows(), previous.rows())][trend(maze.cols(), previous.cols())] =
      1;
}

const Fault* injected_fault() {
  const char* name = std::getenv(kInjectVariable);
  if (name == nullptr) return nullptr;
  for (const Fault& fault : fault_catalogue()) {
    if (fault.name == name) return &fault;
  }
  std::fprintf(stderr, "%s names no fault; `tempter faults` lists them\n", kInjectVariable);
  std::_Exit(2);
}

Cases cases_in(const std::uint8_t* data, std::size_t size) {
  return try_parse_cases(as_text(data, size)).value_or(Cases());
}

}  // namespace
}  // namespace tempter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tempter;
  static InputChecker checker(target_status().tally, {injected_fault(), Hazards::Real});
  begin_input(as_text(data, size));
  const Cases cases = cases_in(data, size);
  Maze previous;
  restart_watchdog();
  const auto mismatch = checker.check(cases, [&](const CheckedCase& checked) {
    count_nearness(checked.maze, previous, checked.cross_check.truth == Answer::Yes);
    previous = checked.maze;
    restart_watchdog();
  });
  stop_watchdog();
  if (mismatch) {
    target_status().tally.running = static_cast<int>(mismatch->slot);
    target_status().noticed.mistake = mismatch->mistake;
    abort_with(mismatch->signature());
  }
  // A long input is run, but would slow down every mutation if it were kept.
  return cases.empty() || cases.size() > Mutator::kMaxSequence ? kRejectInput : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace tempter;
  Random random(seed);
  if (random.percent(50)) {
    return print_into(generate_input(random, max_side_setting()), data, max_size);
  }
  return print_into(Mutator(random, max_side_setting()).mutate(cases_in(data, size)), data,
                    max_size);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t max_size, unsigned seed) {
  using namespace tempter;
  Random random(seed);
  Mutator mutator(random, max_side_setting());
  return print_into(mutator.cross(cases_in(first, first_size), cases_in(second, second_size)), out,
                    max_size);
}
