#include "problems/bone/plan.h"

#include <algorithm>

#include "fuzz/generate/cost.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/store/corpus.h"
#include "oracle/geometry.h"
#include "oracle/small_mazes.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "problems/bone/trial.h"

namespace tempter {
namespace {

constexpr std::size_t kProbeCount = 4096;
/// From this many open cells a search can take milliseconds, so such cases are rationed.
constexpr int kRoomyCells = 27;

void extend(Cases& cases, const Cases& more) {
  cases.insert(cases.end(), more.begin(), more.end());
}

/// Drawn from the mix in order, so that its sequences stay sequences.
template <class Wanted>
Cases mixed_cases(Random& random, int max_side, std::size_t count, Wanted wanted) {
  Cases cases;
  for (std::size_t draws = 0; cases.size() < count && draws < 20 * count; ++draws) {
    Cases drawn;
    append_mixed(random, max_side, drawn);
    std::ranges::copy_if(drawn, std::back_inserter(cases), wanted);
  }
  cases.resize(std::min(count, cases.size()));
  return cases;
}

Cases small_cases(Random& random, int least_cells, int max_cells, int max_side) {
  Cases cases;
  for (const MazesOfSize& size :
       sizes_up_to(max_cells, std::min(max_side, limits::kMaxLegalSide))) {
    if (size.cells() >= least_cells) extend(cases, cases_that_matter(size));
  }
  random.shuffle(cases);
  return cases;
}

/// A YES for each size, T and wall count that has one, among the roomy mazes or among the rest.
/// This is what catches a fault that is tied to exact values of those.
Cases census(Random& random, int max_side, bool roomy) {
  Cases cases;
  for (int rows = 2; rows <= max_side; ++rows) {
    for (int cols = 2; cols <= max_side; ++cols) {
      const Size size{rows, cols};
      for (int open = 2; open <= size.cells(); ++open) {
        for (int steps = 1; steps < open; ++steps) {
          if ((open >= kRoomyCells) != roomy) break;
          const Walk walk = random_walk(random, size, steps);
          cases.push_back(maze_around(random, size, walk, size.cells() - open));
        }
      }
    }
  }
  random.shuffle(cases);
  return cases;
}

/// For each size, the first few T, each on an open grid and among walls.
Cases short_walks(Random& random, int max_side) {
  Cases cases;
  for (int rows = 2; rows <= max_side; ++rows) {
    for (int cols = 2; cols <= max_side; ++cols) {
      const Size size{rows, cols};
      for (int steps = 1; steps <= std::min(4, size.cells() - 1); ++steps) {
        const Walk walk = random_walk(random, size, steps);
        cases.push_back(maze_around(random, size, walk, 0));
        cases.push_back(scattered_maze(random, size, 30).with_steps(steps));
      }
    }
  }
  random.shuffle(cases);
  return cases;
}

Cases hard_cases(Random& random, int max_side) {
  Cases cases = census(random, max_side, true);
  extend(cases, generate(&family_named("slow"), 1, random, max_side));
  extend(cases, mixed_cases(random, max_side, 1000, [](const Maze& maze) {
           return maze.open_cells() < kRoomyCells && !is_easy(maze);
         }));
  // Large mazes that a classic cut answers at once, up to the largest T.
  extend(cases, mixed_cases(random, max_side, 40, [](const Maze& maze) {
           return maze.open_cells() >= kRoomyCells && !has_right_parity(maze);
         }));
  for (int steps = max_side * max_side; steps <= max_steps_for(max_side); ++steps) {
    const Maze open = open_maze(random, {max_side, max_side});
    cases.push_back(open.with_walls(random_subset(random, floor_cells(open), 6)).with_steps(steps));
  }
  random.shuffle(cases);
  return cases;
}

Cases probe_cases(Random& random, int max_side) {
  Cases cases;
  for (const Resource& input : shipped_corpus()) {
    const Cases stored = parse_cases(input.content);
    if (input.path.starts_with("corpus/regressions/") && stored.size() <= Mutator::kMaxSequence &&
        all_within(stored, max_side)) {
      extend(cases, stored);
    }
  }
  // The longest walks, one for each T: nothing else tells one threshold on T from the next.
  const Size largest{max_side, max_side};
  for (int steps = largest.cells() * 2 / 3; steps < largest.cells(); ++steps) {
    const Walk walk = random_walk(random, largest, steps);
    cases.push_back(maze_around(random, largest, walk, largest.cells()));
  }
  Cases counted_cases = census(random, max_side, false);
  std::erase_if(counted_cases, [](const Maze& maze) { return !is_easy(maze); });
  counted_cases.resize(std::min(counted_cases.size(), kProbeCount / 3));
  extend(cases, counted_cases);
  extend(cases, mixed_cases(random, max_side, kProbeCount - cases.size(), is_easy));
  return cases;
}

}  // namespace

Stage::Stage(Cases cases) : cases_(std::move(cases)), answers_(confirmed_answers(cases_)) {
  for (const Maze& maze : cases_) {
    offsets_.push_back(text_.size());
    append_case(text_, maze);
  }
  offsets_.push_back(text_.size());
}

std::string Stage::input(std::size_t first, std::size_t count) const {
  return text_.substr(offsets_[first], offsets_[first + count] - offsets_[first])
      .append(kTerminator);
}

std::vector<bool> Stage::answers(std::size_t first, std::size_t count) const {
  const auto begin = answers_.begin() + static_cast<std::ptrdiff_t>(first);
  return {begin, begin + static_cast<std::ptrdiff_t>(count)};
}

std::string_view stage_name(StageId id) {
  constexpr std::array<std::string_view, kSearchStages + 1> kNames{
      "sample cases",  "mixed cases",       "cases alone",  "timing cases",
      "small mazes",   "generated cases",   "census cases", "hard cases",
      "repeated runs", "mazes of 10 cells", "probes"};
  return kNames[static_cast<int>(id)];
}

std::size_t cases_per_file(StageId id) {
  if (id == StageId::Alone) return 1;
  if (id == StageId::Hard) return 200;
  return id == StageId::Probes ? kProbeCount / 8 : limits::kMaxCasesPerFile;
}

Cases Plan::make_cases(StageId id) const {
  Random random(seed_, static_cast<std::uint64_t>(id) + 1);
  Cases cases;
  switch (id) {
    case StageId::Sample:
      return sample_cases();
    case StageId::FirstLook:
      cases = small_cases(random, 4, 4, max_side_);
      extend(cases, mixed_cases(random, max_side_, 700, is_easy));
      return cases;
    case StageId::Alone:
      cases = small_cases(random, 4, 4, max_side_);
      std::erase_if(cases,
                    [](const Maze& maze) { return maze.steps() > 3 || !has_right_parity(maze); });
      extend(cases, mixed_cases(random, max_side_, 80, is_easy));
      random.shuffle(cases);
      return cases;
    case StageId::Timing:
      return timing_cases();
    case StageId::Small:
      return small_cases(random, 4, 9, max_side_);
    case StageId::Generated:
      return mixed_cases(random, max_side_, 20'000, is_easy);
    case StageId::Census:
      return census(random, max_side_, false);
    case StageId::Hard:
      return hard_cases(random, max_side_);
    case StageId::Repeated:
      return short_walks(random, max_side_);
    case StageId::TenCells:
      return small_cases(random, 10, 10, max_side_);
    case StageId::Probes:
      return probe_cases(random, max_side_);
  }
  return cases;
}

const Stage& Plan::stage(StageId id) const {
  const auto index = static_cast<std::size_t>(id);
  std::call_once(made_[index], [&] { stages_[index] = Stage(make_cases(id)); });
  return stages_[index];
}

}  // namespace tempter
