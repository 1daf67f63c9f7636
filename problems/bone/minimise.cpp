#include "problems/bone/minimise.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/shrinker.h"
#include "oracle/small_mazes.h"
#include "oracle/text/printer.h"
#include "problems/bone/output_check.h"

namespace tempter {
namespace {

/// Of the program's own running time, for each of shrinking, the small mazes and measuring a rate.
constexpr double kSecondsForEachStep = 8;
constexpr int kRunsForRate = 200;
constexpr int kSuspectsTriedAlone = 12;

struct Rate {
  int failures = 0;
  int runs = 0;
};

class Minimiser {
 public:
  Minimiser(const Program& program, Failure failure)
      : program_(program), verdict_(failure.trial.verdict), best_(std::move(failure)) {}

  Minimised minimise() {
    const bool quick = !program_.language().starts_slowly;
    Rate rate = rerun(2);
    const bool steady = rate.failures == rate.runs;
    if (!steady) {
      rate = rerun(kRunsForRate);
      // Enough tries to see, nineteen times in twenty, a failure that is still there.
      tries_ = 3 * rate.runs / std::max(rate.failures, 1);
    }
    if (rate.failures > 0) {
      shrink_best(quick && steady ? kExhaustiveCellsPerProcess : 0);
      if (steady && find_smaller_single_maze()) shrink_best(0);
      rate = rerun(quick ? 5 : 2);
      if (rate.failures < rate.runs) rate = rerun(kRunsForRate);
    }
    Minimised result{std::move(best_), std::nullopt};
    if (rate.failures < rate.runs) {
      // With no second sighting, the run that found it is the evidence.
      if (rate.failures == 0) rate = {1, rate.runs + 1};
      result.flaky = {
          kFlaky,
          fmt::format("it fails on this input only sometimes: in {} of {} runs ({:.0f}%)",
                      rate.failures, rate.runs, 100.0 * rate.failures / rate.runs),
          print_cases(result.failure.cases)};
    }
    return result;
  }

 private:
  bool has_time() const { return spent_ < kSecondsForEachStep; }

  Trial attempt(std::span<const Maze> cases) {
    Trial trial = try_cases(program_, cases, std::max(1.0, program_.time_limit()));
    if (cases.size() == 1 && trial.run.peak_bytes > program_.memory_limit()) {
      trial.verdict = std::min(trial.verdict, Verdict::MLE);
    }
    spent_ += trial.run.busy_seconds;
    return trial;
  }

  /// Keeps `cases` as the best so far if they fail alike.
  bool accept(std::span<const Maze> cases) {
    for (int run = 0; run < tries_ && has_time(); ++run) {
      Trial trial = attempt(cases);
      if (trial.verdict != verdict_) continue;
      best_ = {Cases(cases.begin(), cases.end()), std::move(trial)};
      return true;
    }
    return false;
  }

  Rate rerun(int runs) {
    Rate rate;
    for (spent_ = 0; rate.runs < runs && has_time(); ++rate.runs) {
      if (attempt(best_.cases).verdict == verdict_) ++rate.failures;
    }
    return rate;
  }

  void shrink_best(int exhaustive_cells) {
    spent_ = 0;
    const std::vector<std::size_t> wrong = wrong_answers(best_.trial);
    if (!wrong.empty() && best_.cases.size() > 1) {
      const Cases cases = best_.cases;
      if (!accept({&cases[wrong[0]], 1})) accept({cases.data(), wrong[0] + 1});
    }
    shrink(best_.cases, [&](const Cases& cases) { return accept(cases); }, exhaustive_cells);
  }

  static std::vector<std::size_t> wrong_answers(const Trial& trial) {
    const std::vector<bool> given = answers_in(trial.run.output);
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < std::min(given.size(), trial.expected.size()); ++index) {
      if (given[index] != trial.expected[index]) wrong.push_back(index);
    }
    return wrong;
  }

  /// Edits reach a local minimum. This tries every maze of up to 9 cells, a file at a time.
  bool find_smaller_single_maze() {
    spent_ = 0;
    const int cells = best_.cases.size() == 1 ? best_.cases[0].cells() - 1 : limits::kMaxCells;
    for (const MazesOfSize& size : sizes_up_to(std::min(cells, kExhaustiveCellsInProcess))) {
      const Cases all = cases_that_matter(size);
      // A file that is long enough to fail for its length would make every file a suspect.
      const std::size_t step =
          best_.cases.size() > 100
              ? std::min<std::size_t>(best_.cases.size() - 1, limits::kMaxCasesPerFile)
              : limits::kMaxCasesPerFile;
      suspects_left_ = kSuspectsTriedAlone;
      for (std::size_t first = 0; first < all.size() && has_time() && suspects_left_ > 0;
           first += step) {
        if (find_single_in(std::span(all).subspan(first, std::min(step, all.size() - first)))) {
          return true;
        }
      }
    }
    return false;
  }

  bool find_single_in(std::span<const Maze> cases) {
    if (suspects_left_ <= 0 || !has_time()) return false;
    if (cases.size() == 1) {
      --suspects_left_;
      return accept(cases);
    }
    const Trial forwards = attempt(cases);
    if (forwards.verdict == Verdict::AC || forwards.verdict == Verdict::TLE) return false;
    if (verdict_ == Verdict::WA && forwards.verdict == Verdict::WA &&
        answers_in(forwards.run.output).size() == cases.size()) {
      // What an earlier case causes moves with the order. What fails alone stays put.
      const std::vector<std::size_t> backwards =
          wrong_answers(attempt(Cases(cases.rbegin(), cases.rend())));
      return std::ranges::any_of(wrong_answers(forwards), [&](std::size_t index) {
        return std::ranges::binary_search(backwards, cases.size() - 1 - index) &&
               find_single_in(cases.subspan(index, 1));
      });
    }
    const std::size_t half = cases.size() / 2;
    if (find_single_in(cases.first(half)) || find_single_in(cases.subspan(half))) return true;
    --suspects_left_;
    return false;
  }

  const Program& program_;
  Verdict verdict_;
  Failure best_;
  int tries_ = 1;
  int suspects_left_ = 0;
  double spent_ = 0;
};

}  // namespace

Minimised minimise_failure(const Program& program, Failure failure) {
  const Verdict verdict = failure.trial.verdict;
  if (verdict == Verdict::TLE || (verdict == Verdict::MLE && failure.cases.size() > 1)) {
    return {std::move(failure), std::nullopt};
  }
  return Minimiser(program, std::move(failure)).minimise();
}

}  // namespace tempter
