#include "judge/search/shrink.h"

#include <algorithm>
#include <unordered_set>

#include "base/shrinker.h"
#include "base/stopwatch.h"
#include "judge/search/plan.h"
#include "judge/search/shrink_slow.h"

namespace tempter {
namespace {

/// Of the program's own running time, for each of shrinking, the small cases and measuring a rate.
constexpr double kSecondsForEachStep = 8;
/// Making a lazy form runs the problem's own programs, which get more time than the submission.
constexpr double kWeightOfMakingAForm = 0.25;
constexpr double kSecondsToMakeForms = 4;
constexpr double kLeastSecondsOfAStep = 0.05;
constexpr double kSlowingOfAStep = 4;
constexpr int kRunsForRate = 200;
constexpr std::size_t kGrowthOfATail = 4;
constexpr int kSuspectsTriedAlone = 12;
/// After so many files whose suspects all pass alone, the failure is taken to need a sequence.
constexpr int kFilesOfFalseSuspects = 8;
constexpr std::size_t kSmallCasesInAFile = 5000;
/// From this length, a file may be failing for its length alone.
constexpr std::size_t kCasesInALongFile = 100;
/// The parts of a file that stalls need less than this share of the time limit, start-up aside.
constexpr double kShareToSeeAStall = 0.15;

class FailureShrinker {
 public:
  FailureShrinker(const Tester& tester, Failure failure)
      : tester_(tester), verdict_(failure.trial.verdict), best_(std::move(failure)) {}

  ShrunkFailure shrink() {
    const bool starts_quickly = !tester_.allowance().starts_slowly;
    UnsteadyRuns seen = rerun(2);
    const bool steady = is_steady(seen);
    if (!steady) {
      seen = rerun(kRunsForRate);
      // Enough tries to see, nineteen times in twenty, a failure that is still there.
      tries_ = 3 * seen.runs / std::max(alike_in(seen), 1);
    }
    // A failure that comes from stray memory may not show in a forked run.
    is_screened_ = steady && verdict_ == Verdict::WA && !tester_.screen(best_.test).has_passed();
    if (verdict_ == Verdict::RE && steady) site_ = tester_.site_of(best_);
    if (alike_in(seen) > 0) {
      shrink_best(starts_quickly && steady);
      if (steady && find_smaller_single_case()) shrink_best(false);
      seen = rerun(starts_quickly ? 5 : 2);
      if (!is_steady(seen)) seen = rerun(kRunsForRate);
    }
    ShrunkFailure shrunk{std::move(best_), stopped_early_, std::nullopt};
    if (is_steady(seen)) return shrunk;
    if (alike_in(seen) == 0) {  // the run that found it is then the only evidence
      ++seen.runs;
      ++seen.failures[verdict_];
    }
    shrunk.unsteady = seen;
    return shrunk;
  }

  /// Only cases are dropped: a smaller case in their place might be slow without stalling.
  ShrunkFailure shrink_stall() {
    const Problem& problem = tester_.problem();
    const auto time_of = [&](std::span<const Case> cases) {
      return attempt(cases).trial.run.busy_seconds;
    };
    const double enough =
        kShareToSeeAStall * tester_.ample_seconds() + 2 * time_of({&best_.test.cases.back(), 1});
    Input cases = best_.test.cases;
    drop_elements(cases, [&](const Input& fewer) {
      if (fewer.size() == 1 || !may_go_on()) return false;
      const Trial trial = tester_.run(problem.test_of(fewer), enough);
      spent_ += trial.run.busy_seconds;
      return trial.verdict == Verdict::TLE;
    });
    if (cases.size() < best_.test.cases.size()) {
      Failure fewer{problem.test_of(cases), {}};
      fewer.trial = tester_.run_against_limits(fewer.test);
      stopped_early_ = stopped_early_ || fewer.trial.verdict != Verdict::TLE;
      if (fewer.trial.verdict == Verdict::TLE) best_ = std::move(fewer);
    }
    return {std::move(best_), stopped_early_, std::nullopt};
  }

 private:
  int alike_in(const UnsteadyRuns& seen) const {
    const auto alike = seen.failures.find(verdict_);
    return alike == seen.failures.end() ? 0 : alike->second;
  }
  bool is_steady(const UnsteadyRuns& seen) const { return alike_in(seen) == seen.runs; }

  bool has_time() const { return spent_ < kSecondsForEachStep; }
  /// For a step of shrinking, which if it is not taken must not count as a pass.
  bool may_go_on() {
    stopped_early_ = stopped_early_ || !has_time();
    return has_time();
  }

  /// A smaller input seldom needs more time than this, unless it hangs, which is another failure.
  double seconds_for_a_smaller_input() const {
    if (verdict_ != Verdict::WA && verdict_ != Verdict::PE) return tester_.ample_seconds();
    return std::min(tester_.ample_seconds(),
                    kLeastSecondsOfAStep + kSlowingOfAStep * best_.trial.run.cpu_seconds);
  }

  Failure attempt(std::span<const Case> cases) { return attempt(cases, tester_.ample_seconds()); }

  Failure attempt(std::span<const Case> cases, double seconds) {
    Failure outcome{tester_.problem().test_of(Input(cases.begin(), cases.end())), {}};
    Trial& trial = outcome.trial = tester_.run(outcome.test, seconds);
    if (cases.size() == 1 && trial.run.peak_bytes > tester_.allowance().memory_limit) {
      trial.verdict = worse_of(trial.verdict, Verdict::MLE);
    }
    spent_ += trial.run.busy_seconds;
    return outcome;
  }

  /// Keeps `cases` as the best so far if they fail alike.
  bool accept(std::span<const Case> cases) {
    if (is_screened_ && may_go_on()) {
      const Screening screening =
          tester_.screen(tester_.problem().test_of(Input(cases.begin(), cases.end())),
                         tester_.allowance().warms_up ? 0 : seconds_for_a_smaller_input());
      spent_ += screening.seconds;
      if (screening.outcome != Screening::Outcome::Unsettled) return false;
    }
    for (int run = 0; run < tries_ && may_go_on(); ++run) {
      Failure outcome = attempt(cases, seconds_for_a_smaller_input());
      if (outcome.trial.verdict != verdict_ ||
          (site_ && tester_.site_of(outcome, &*site_) != site_))
        continue;
      best_ = std::move(outcome);
      return true;
    }
    return false;
  }

  UnsteadyRuns rerun(int runs) {
    UnsteadyRuns seen;
    for (spent_ = 0; seen.runs < runs && has_time(); ++seen.runs) {
      const Verdict verdict = attempt(best_.test.cases).trial.verdict;
      if (is_rejected(verdict)) ++seen.failures[verdict];
    }
    return seen;
  }

  void shrink_best(bool try_tiny_cases) {
    spent_ = 0;
    stopped_early_ = false;
    const Input cases = best_.test.cases;
    const Comparison output = best_.trial.comparison;
    const std::size_t suspect = output.wrong_cases.empty() ? output.answers : output.wrong_cases[0];
    if (verdict_ == Verdict::WA && cases.size() > 1 && suspect < cases.size()) {
      // What spoils a case is mostly just before it, and short files are quick to run.
      const auto prefix = std::span(cases).first(suspect + 1);
      for (std::size_t count = 1;
           !accept(prefix.last(std::min(count, prefix.size()))) && count < prefix.size();) {
        count *= kGrowthOfATail;
      }
    }
    shrink_input(
        tester_.problem(), best_.test.cases, [&](const Input& fewer) { return accept(fewer); },
        try_tiny_cases,
        [&](double seconds) {
          spent_ += kWeightOfMakingAForm * seconds;
          return may_go_on();
        });
  }

  /// Edits reach a local minimum. This tries every small case, a file at a time.
  bool find_smaller_single_case() {
    spent_ = 0;
    const Input& failing = best_.test.cases;
    const Input all =
        tester_.problem().smallest_cases(failing.size() == 1 ? failing.data() : nullptr, true);
    // A file that is long enough to fail for its length would make every file a suspect.
    const std::size_t longest = failing.size() > kCasesInALongFile
                                    ? std::min(failing.size() - 1, kSmallCasesInAFile)
                                    : kSmallCasesInAFile;
    // Files grow, so that the smallest cases are not judged by what a larger one does to the run.
    int files_in_vain = 0;
    for (std::size_t first = 0, count = kCasesInALongFile;
         first < all.size() && has_time() && files_in_vain < kFilesOfFalseSuspects;
         first += count, count = std::min(2 * count, longest)) {
      suspects_left_ = kSuspectsTriedAlone;
      if (find_single_in(std::span(all).subspan(first, std::min(count, all.size() - first)))) {
        return true;
      }
      if (suspects_left_ <= 0) ++files_in_vain;
    }
    return false;
  }

  bool find_single_in(std::span<const Case> cases) {
    if (suspects_left_ <= 0 || !has_time()) return false;
    if (cases.size() == 1) {
      --suspects_left_;
      return accept(cases);
    }
    const Trial forwards = attempt(cases).trial;
    if (forwards.verdict == Verdict::AC || forwards.verdict == Verdict::TLE) return false;
    if (verdict_ == Verdict::WA && forwards.verdict == Verdict::WA &&
        forwards.comparison.answers == cases.size()) {
      // What an earlier case causes moves with the order. What fails alone stays put.
      const std::vector<std::size_t> backwards =
          attempt(Input(cases.rbegin(), cases.rend())).trial.comparison.wrong_cases;
      return std::ranges::any_of(forwards.comparison.wrong_cases, [&](std::size_t index) {
        return std::ranges::binary_search(backwards, cases.size() - 1 - index) &&
               find_single_in(cases.subspan(index, 1));
      });
    }
    const std::size_t half = cases.size() / 2;
    if (find_single_in(cases.first(half)) || find_single_in(cases.subspan(half))) return true;
    --suspects_left_;
    return false;
  }

  const Tester& tester_;
  Verdict verdict_;
  Failure best_;
  /// A smaller input must crash in the same way.
  std::optional<CrashSite> site_;
  int tries_ = 1;
  int suspects_left_ = 0;
  double spent_ = 0;
  bool stopped_early_ = false;
  /// Most smaller forms pass, and a forked run is enough to show that.
  bool is_screened_ = false;
};

}  // namespace

int UnsteadyRuns::failed_runs() const {
  int failed = 0;
  for (const auto& [verdict, count] : failures) failed += count;
  return failed;
}

ShrunkFailure shrink_failure(const Tester& tester, Failure failure) {
  const Verdict verdict = failure.trial.verdict;
  const bool is_single = failure.test.cases.size() == 1;
  if (verdict == Verdict::TLE && tester.problem().has_one_case_to_a_file()) {
    return shrink_slow_case(tester, failure);
  }
  if (is_single
          ? verdict == Verdict::TLE
          : is_time_or_memory(verdict) && is_timing_file(tester.problem(), failure.test.cases)) {
    return {std::move(failure), false, std::nullopt};
  }
  FailureShrinker shrinker(tester, std::move(failure));
  return verdict == Verdict::TLE ? shrinker.shrink_stall() : shrinker.shrink();
}

Input shrink_input(const Problem& problem, Input failing,
                   const std::function<bool(const Input&)>& still_fails, bool try_tiny_cases,
                   const MayGoOn& may_go_on) {
  double making_seconds = 0;
  bool is_over = false;
  std::unordered_set<std::size_t> tried;
  const auto lazy_smaller = [&](const Case& one) {
    std::vector<LazyCase> forms =
        is_over ? std::vector<LazyCase>() : problem.lazy_smaller_forms(one);
    for (LazyCase& form : forms) {
      form = [&, make = std::move(form)]() -> std::optional<Case> {
        if (is_over) return std::nullopt;
        const Stopwatch clock;
        std::optional<Case> made = make();
        making_seconds += clock.seconds();
        is_over = may_go_on ? !may_go_on(clock.seconds()) : making_seconds > kSecondsToMakeForms;
        if (made && !tried.insert(std::hash<Case>()(*made)).second) made.reset();
        return made;
      };
    }
    return forms;
  };
  const Input tiny = problem.smallest_cases(nullptr, false);
  const ShrinkMoves<Case> moves{[&](const Case& one) { return problem.smaller_forms(one); },
                                [&](const Case& one, bool only_smaller) {
                                  if (!try_tiny_cases) return Input();
                                  return only_smaller ? problem.smallest_cases(&one, false) : tiny;
                                },
                                problem.extreme_cases(),
                                tiny.empty() ? std::nullopt : std::optional(tiny[0]), lazy_smaller};
  return Shrinker<Case>(moves, still_fails).shrink(std::move(failing));
}

}  // namespace tempter
