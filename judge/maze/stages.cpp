#include "judge/maze/stages.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "fuzz/generate/cost.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/generate/yes_cover.h"
#include "fuzz/store/corpus.h"
#include "judge/maze/cases.h"
#include "oracle/geometry.h"
#include "oracle/small_mazes.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

constexpr std::size_t kProbeCount = 4096;
constexpr int kSmallCells = 9;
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

Cases small_cases(Random& random, int max_cells, int max_side) {
  Cases cases;
  for (const MazesOfSize& size :
       sizes_up_to(max_cells, std::min(max_side, limits::kMaxLegalSide))) {
    extend(cases, cases_that_matter(size));
  }
  random.shuffle(cases);
  return cases;
}

/// A YES for each size, T and wall count, among the mazes that are not roomy.
Cases census(Random& random, int max_side) {
  Cases cases;
  for (int rows = 2; rows <= max_side; ++rows) {
    for (int cols = 2; cols <= max_side; ++cols) {
      const Size size{rows, cols};
      for (int open = 2; open <= std::min(size.cells(), kRoomyCells - 1); ++open) {
        for (int steps = 1; steps < open; ++steps) {
          const Walk walk = random_walk(random, size, steps);
          cases.push_back(maze_around(random, size, walk, size.cells() - open));
        }
      }
    }
  }
  random.shuffle(cases);
  return cases;
}

Cases first_look(Random& random, int max_side) {
  Cases cases = mixed_cases(random, max_side, 700, is_easy);
  extend(cases, small_cases(random, 4, max_side));
  return cases;
}

Cases cases_alone(Random& random, int max_side) {
  Cases cases = small_cases(random, 4, max_side);
  std::erase_if(cases,
                [](const Maze& maze) { return maze.steps() > 3 || !has_right_parity(maze); });
  extend(cases, mixed_cases(random, max_side, 80, is_easy));
  random.shuffle(cases);
  return cases;
}

/// Forwards and then backwards, so that in one process each comes both before and after every
/// other.
Cases small_open_mazes(Random& random, int max_side) {
  Cases cases = small_cases(random, kSmallCells, max_side);
  std::erase_if(cases, [](const Maze& maze) { return maze.wall_count() > 0; });
  extend(cases, Cases(cases.rbegin(), cases.rend()));
  return cases;
}

/// For each size, the first few T, each on an open grid and among walls.
Cases first_few_lengths(Random& random, int max_side) {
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
  Cases cases = costly_yes_cases();
  std::erase_if(cases, [&](const Maze& maze) { return !is_within(maze, max_side); });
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

/// Three stages draw on one cover, which the first of them makes for its own seed.
class SharedCover {
 public:
  explicit SharedCover(int max_side) : max_side_(max_side) {}

  Cases part(Cases YesCover::* which, Random& random) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = by_seed_.try_emplace(random.seed());
    if (is_new) {
      Random own(random.seed());
      entry->second = cover_yes_cases(own, max_side_);
    }
    return entry->second.*which;
  }

 private:
  int max_side_;
  std::map<std::uint64_t, YesCover> by_seed_;
  std::mutex mutex_;
};

/// Those come first, so that the sanitizer build sees the deepest searches at little cost.
auto after_easy_long_walks(int max_side, std::function<Input(Random&)> make_the_rest) {
  return [max_side, make_the_rest = std::move(make_the_rest)](Random& random) {
    Cases easy = max_side < limits::kMaxLegalSide ? Cases() : easy_long_walks();
    for (Maze& maze : easy) maze = transformed(maze, random.below(kSymmetries));
    Input cases = input_of(easy);
    std::ranges::move(make_the_rest(random), std::back_inserter(cases));
    return cases;
  };
}

}  // namespace

Cases costly_yes_cases() {
  // The costliest YES that a random search found. One of its images is that costly for each of the
  // 24 orders of the moves.
  constexpr int kSide = limits::kMaxLegalSide;
  const Maze maze(kSide, kSide, kSide * kSide - 1, {1, 0}, {kSide - 1, kSide - 1});
  Cases cases(kSymmetries);
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    cases[symmetry] = transformed(maze, symmetry);
  }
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
  Cases counted_cases = census(random, max_side);
  std::erase_if(counted_cases, [](const Maze& maze) { return !is_easy(maze); });
  counted_cases.resize(std::min(counted_cases.size(), kProbeCount / 3));
  extend(cases, counted_cases);
  extend(cases, mixed_cases(random, max_side, kProbeCount - cases.size(), is_easy));
  return cases;
}

std::vector<Stage> maze_stages(int max_side) {
  using enum StageKind;
  constexpr std::size_t kLongFile = limits::kMaxCasesPerFile;
  const auto drawn = [max_side](auto make) {
    return [=](Random& random) { return input_of(make(random, max_side)); };
  };
  const auto fixed = [](Cases (*make)()) {
    return [cases = input_of(make())](Random& /*random*/) { return cases; };
  };
  const auto covering = [cover = std::make_shared<SharedCover>(max_side)](Cases YesCover::* part) {
    return [=](Random& random) { return input_of(cover->part(part, random)); };
  };
  // Sanitized code is ten times slower, so it gets only a part of some stages.
  return {
      {.name = "sample cases",
       .cases_per_file = kLongFile,
       .sanitized_cases = 2,
       .make_cases = fixed(sample_cases)},
      {.name = "mixed cases",
       .cases_per_file = kLongFile,
       .sanitized_cases = 1000,
       .make_cases = drawn(first_look)},
      {.name = "cases alone",
       .kind = Screened,
       .cases_if_slow_to_start = 20,
       .make_cases = drawn(cases_alone)},
      {.name = "timing cases", .kind = Timing, .make_cases = fixed(timing_cases)},
      {.name = "small mazes",
       .cases_per_file = kLongFile,
       .make_cases =
           drawn([](Random& random, int side) { return small_cases(random, kSmallCells, side); })},
      {.name = "small open mazes",
       .cases_per_file = kLongFile,
       .make_cases = drawn(small_open_mazes)},
      {.name = "generated cases",
       .cases_per_file = kLongFile,
       .sanitized_cases = 5000,
       .make_cases = drawn(
           [](Random& random, int side) { return mixed_cases(random, side, 20'000, is_easy); })},
      {.name = "short walks",
       .kind = Costly,
       .cases_per_file = kLongFile,
       .make_cases = covering(&YesCover::short_walks)},
      {.name = "long walks",
       .kind = Shortcuts,
       .cases_per_file = 50,
       .sanitized_cases = easy_long_walks().size() + (max_side > limits::kMaxLegalSide ? 30 : 0),
       .make_cases = after_easy_long_walks(max_side, covering(&YesCover::long_pairs))},
      {.name = "hard cases",
       .kind = Costly,
       .cases_per_file = 200,
       .has_slow_cases = true,
       .make_cases = drawn(hard_cases)},
      {.name = "repeated runs",
       .kind = Repeated,
       .cases_per_file = kLongFile,
       .cases_if_slow_to_start = 0,
       .is_extra = true,
       .make_cases = drawn(first_few_lengths)},
      {.name = "more long walks",
       .kind = Shortcuts,
       .cases_per_file = 50,
       .is_extra = true,
       .make_cases = covering(&YesCover::long_triples)},
  };
}

}  // namespace tempter
