#include "judge/maze/testset/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.h"
#include "fuzz/generate/cost.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/generate/shapes.h"
#include "fuzz/store/corpus.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/small_mazes.h"

namespace tempter {
namespace {

int count_yes(const Cases& cases) {
  return static_cast<int>(
      std::ranges::count_if(cases, [](const Maze& maze) { return reference().solve(maze); }));
}

class Selector {
 public:
  Selector(std::uint64_t seed, int max_side) : random_(seed), max_side_(max_side) {}

  std::vector<TestFile> select() {
    if (all_within(sample_cases(), max_side_))
      add_test(files_, "sample", "the statement's sample", sample_cases());
    Cases smallest = cases_that_matter(MazesOfSize(2, 2));
    random_.shuffle(smallest);
    add_test(files_, "smallest", "every 2x2 maze, with every T that matters", smallest);
    add_known_faults();
    add_test(files_, "limits", "each of N, M, T and the walls at both ends of its range",
             limit_cases());
    add_test(files_, "shrinking", "mazes that follow larger ones",
             balanced("shrinking-sizes", 100, 100));
    add_test(files_, "growing", "mazes that follow smaller ones",
             balanced("growing-sizes", 100, 100));
    add_test(files_, "mixed", "every generator family, in mixed sizes", balanced("", 500, 500));
    if (all_within(timing_cases(), max_side_)) {
      add_test(files_, "timing", "too slow for a search without the parity cut", timing_cases());
    }
    // The long file makes up the difference, so that the whole set is half YES.
    int surplus = 0;
    for (const TestFile& file : files_)
      surplus += 2 * count_yes(file.cases) - static_cast<int>(file.cases.size());
    const int yes = (limits::kMaxCasesPerFile - surplus) / 2;
    add_test(files_, "long", "more cases than an array of answers holds",
             balanced("long-file", yes, limits::kMaxCasesPerFile - yes));
    return std::move(files_);
  }

 private:
  /// Easy cases in the order of their drawing, so that sequences stay sequences.
  Cases balanced(std::string_view family, int yes, int no) {
    Cases cases;
    while (yes + no > 0) {
      throw_if_interrupted();
      for (const Maze& maze :
           generate(family.empty() ? nullptr : &family_named(family), 200, random_, max_side_)) {
        if (!is_easy(maze)) continue;
        int& wanted = reference().solve(maze) ? yes : no;
        if (wanted == 0) continue;
        --wanted;
        cases.push_back(maze);
      }
    }
    return cases;
  }

  /// In as many files as it takes to keep each quick. The long file stands in for long sequences.
  void add_known_faults() {
    std::vector<Cases> parts(1);
    std::uint64_t spent = 0;
    for (const Fault& fault : fault_catalogue()) {
      throw_if_interrupted();
      const Cases cases = regression_of(fault);
      if (!all_within(cases, max_side_) || cases.size() > Mutator::kMaxSequence ||
          !std::ranges::search(parts.back(), cases).empty())
        continue;
      std::uint64_t cost = 0;
      for (const Maze& maze : cases) cost += search_cost(maze, kNodesForATestFile);
      if (spent + cost > kNodesForATestFile && !parts.back().empty()) {
        parts.emplace_back();
        spent = 0;
      }
      spent += cost;
      parts.back().insert(parts.back().end(), cases.begin(), cases.end());
    }
    for (Cases& part : parts)
      add_test(files_, "faults", "the smallest input for each known mistake", std::move(part));
  }

  Cases limit_cases() {
    Cases cases;
    for (const int rows : {limits::kMinLegalSide, max_side_}) {
      for (const int cols : {limits::kMinLegalSide, max_side_}) {
        const Maze across(rows, cols, rows + cols - 2, {0, 0}, {rows - 1, cols - 1});
        const Maze beside(rows, cols, 1, {rows - 1, cols - 1}, {rows - 1, cols - 2});
        for (const Maze& open : {across, beside}) {
          for (const Maze& maze : {open, open.with_walls(floor_cells(open))}) cases.push_back(maze);
          // With walls, so that a program need not have the count cut to be on time.
          const Maze walled =
              open.with_walls(random_subset(random_, floor_cells(open), open.cells() - 16));
          for (const int less : {0, 1})
            cases.push_back(walled.with_steps(max_steps_for(max_side_) - less));
        }
      }
    }
    random_.shuffle(cases);
    return cases;
  }

  Random random_;
  int max_side_;
  std::vector<TestFile> files_;
};

}  // namespace

void add_test(std::vector<TestFile>& files, std::string_view name, std::string purpose,
              Cases cases) {
  files.push_back(
      {fmt::format("{:02}-{}", files.size(), name), std::move(purpose), std::move(cases)});
}

std::vector<TestFile> select_tests(std::uint64_t seed, int max_side) {
  return Selector(seed, max_side).select();
}

}  // namespace tempter
