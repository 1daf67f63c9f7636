#include "check/search.h"

#include <algorithm>
#include <cmath>

namespace tempter {
namespace {

/// After this many crashes the search for a wrong answer among them ends.
constexpr int kMaxCrashedRuns = 40;
constexpr std::size_t kSplitFactor = 8;
/// A failure that shows in 4% of runs escapes this many once in 3,500 checks.
constexpr int kRepeatedRuns = 200;
constexpr std::size_t kStagesBeforePromising = 2;
/// A file stalls if its parts need less than this share of the time in which it did not finish.
constexpr double kShareOfQuickParts = 0.25;
/// The time that a program which is rejected already still gets, to show something worse.
constexpr double kShareOnceRejected = 0.25;
/// A shortcut answers within this, once the program has started.
constexpr double kSecondsForAShortcut = 0.01;

/// Start-up takes longer in some runs than in the quickest.
constexpr double kStartupMargin = 1.5;

/// In units of the time limit. An extra stage has that many seconds in every language.
struct TimeBudget {
  double file;
  double stage;
};

TimeBudget budget_of(const Stage& stage) {
  if (stage.kind == StageKind::Repeated) return {0.5, 2};
  if (stage.kind == StageKind::Shortcuts) return {0.25, stage.is_extra ? 6.0 : 4.0};
  return stage.kind == StageKind::Costly ? TimeBudget{1, 8} : TimeBudget{0.5, 5};
}

/// Judges files of cases, and cuts up those that end badly.
class FileJudge {
 public:
  using Cut = std::function<Test(std::size_t first, std::size_t count)>;

  explicit FileJudge(const Tester& tester) : tester_(tester) {}

  /// Runs `total` cases a file at a time, and returns how many there was no time for.
  std::size_t run_cases(const Stage& stage, std::size_t total, const Cut& cut, bool is_bounded) {
    stage_ = &stage;
    cut_ = &cut;
    file_size_ = stage.cases_per_file;
    is_bounded_ = is_bounded;
    spent_ = 0;
    tested_ = 0;
    run_in_files(0, total, stage.cases_per_file);
    return total - tested_;
  }

  void run_timing_file(const Test& test) {
    // Three timed runs could not change the verdict of a program that has crashed.
    const bool is_timed = has_right_answers(result.verdict());
    const Trial trial =
        is_timed ? tester_.run_against_limits(test) : tester_.run(test, time_unit());
    if (is_timed) result.timing_run = trial.run;
    if (trial.run.succeeded()) result.cases += test.cases.size();
    if (is_timed || !is_time_or_memory(trial.verdict)) keep(test, trial);
  }

  /// A stray write does harm only with some layouts of memory, and each process draws a new one.
  void run_repeatedly(const Stage& stage, const Test& test) {
    stage_ = &stage;
    spent_ = 0;
    for (int round = 0; round < kRepeatedRuns && has_right_answers(result.verdict()) && has_time();
         ++round) {
      if (run_file(test).run.succeeded() && round == 0) result.cases += test.cases.size();
    }
  }

  bool is_settled() const {
    return result.verdict() == Verdict::WA || crashed_runs_ >= kMaxCrashedRuns;
  }

  SearchResult result;

 private:
  double time_unit() const {
    return std::clamp(tester_.allowance().time_limit, 1.0, 3.0) *
           (has_right_answers(result.verdict()) ? 1 : kShareOnceRejected);
  }

  /// A given input is run to its end, unless the program is rejected already.
  bool has_time() const {
    return (!is_bounded_ && has_right_answers(result.verdict())) ||
           spent_ < budget_of(*stage_).stage * (stage_->is_extra ? 1 : time_unit());
  }

  double startup_seconds() const { return quickest_run_.value_or(0); }
  double seconds_for_a_file() const { return budget_of(*stage_).file * time_unit(); }

  void keep(const Test& test, const Trial& trial) {
    std::optional<Failure>& kept = result.failure;
    const bool is_shorter_alike =
        kept && trial.verdict == kept->trial.verdict && test.cases.size() < kept->test.cases.size();
    if (!outranks(trial.verdict, result.verdict()) && !is_shorter_alike) return;
    if (trial.verdict == Verdict::WA && kept && is_crash_or_flood(kept->trial.verdict) &&
        kept->test.cases.size() == 1) {
      result.outranked = std::move(kept);
    }
    kept = {test, trial};
  }

  bool is_timed_alone() const {
    if (!has_right_answers(result.verdict()) || stage_->kind == StageKind::Shortcuts) return false;
    return stage_->kind != StageKind::Costly || tester_.allowance().timed_on_costly_cases;
  }

  void note_time(const Trial& trial) {
    result.has_timing_file = false;
    if (trial.verdict == Verdict::AC && !trial.is_void &&
        (!result.timing_run || trial.run.cpu_seconds > result.timing_run->cpu_seconds)) {
      result.timing_run = trial.run;
    }
  }

  Trial run_file(const Test& test) {
    const bool is_single = test.cases.size() == 1;
    const bool is_timed = is_single && is_timed_alone();
    const double seconds = is_single && stage_->kind == StageKind::Shortcuts ? kSecondsForAShortcut
                                                                             : seconds_for_a_file();
    Trial trial = is_timed ? tester_.run_against_limits(test)
                           : tester_.run(test, kStartupMargin * startup_seconds() + seconds);
    if (tester_.problem().has_one_case_to_a_file()) note_time(trial);
    if (is_timed || !is_time_or_memory(trial.verdict)) keep(test, trial);
    if (is_crash_or_flood(trial.verdict)) ++crashed_runs_;
    if (trial.run.succeeded()) {
      quickest_run_ = std::min(quickest_run_.value_or(HUGE_VAL), trial.run.busy_seconds);
    }
    spent_ += trial.run.busy_seconds;
    return trial;
  }

  /// Returns the time that the cases took, start-up aside; nothing unless every file finished.
  std::optional<double> run_in_files(std::size_t first, std::size_t end, std::size_t largest) {
    std::optional<double> work = 0;
    while (first < end) {
      if (is_settled() || !has_time()) return std::nullopt;
      const std::size_t count = std::min({file_size_, largest, end - first});
      const std::optional<double> seconds = run_or_split(first, count);
      work = work && seconds ? std::optional(*work + *seconds) : std::nullopt;
      first += count;
    }
    return work;
  }

  std::optional<double> run_or_split(std::size_t first, std::size_t count) {
    const Test test = (*cut_)(first, count);
    if (stage_->kind == StageKind::Screened && tester_.passes_quickly(test)) {
      result.cases += count;
      tested_ += count;
      return 0;
    }
    const Trial trial = run_file(test);
    const bool hides_a_greedy_case = trial.run.peak_bytes > tester_.allowance().memory_limit &&
                                     outranks(Verdict::MLE, result.verdict());
    if (count > 1 && !is_settled() && (!trial.run.succeeded() || hides_a_greedy_case)) {
      file_size_ = std::max<std::size_t>(1, count / kSplitFactor);
      const double spent_before = spent_;
      const std::optional<double> parts = run_in_files(first, first + count, file_size_);
      if (trial.verdict == Verdict::TLE && parts &&
          *parts < kShareOfQuickParts * seconds_for_a_file()) {
        confirm_stall(test, spent_ - spent_before);
      }
      return std::nullopt;
    }
    const bool was_stopped = trial.verdict == Verdict::TLE;
    if (!was_stopped && !trial.is_void) result.cases += count;
    if (!was_stopped || stage_->kind == StageKind::Shortcuts) tested_ += count;
    if (!trial.run.succeeded()) return std::nullopt;
    const double work = trial.run.busy_seconds - startup_seconds();
    // Where most runs must be stopped, a longer file would only be run twice.
    const bool keeps_cases_apart =
        stage_->kind == StageKind::Shortcuts && !tester_.allowance().timed_on_costly_cases;
    if (count == file_size_ && work < kShareOfQuickParts * seconds_for_a_file() &&
        !keeps_cases_apart) {
      file_size_ = std::min(2 * file_size_, stage_->cases_per_file);
    }
    return work;
  }

  void confirm_stall(const Test& test, double seconds_of_parts) {
    if (!has_right_answers(result.verdict())) return;
    // What was taken for start-up may be work that each case repeats, so it gets time for all that.
    const double enough = seconds_of_parts / kShareOfQuickParts;
    if (enough > tester_.allowance().time_limit && tester_.run(test, enough).run.succeeded())
      return;
    const Trial trial = tester_.run_against_limits(test);
    if (trial.verdict != Verdict::MLE) keep(test, trial);
  }

  const Tester& tester_;
  int crashed_runs_ = 0;
  /// Stands for the time that the program needs before its first case.
  std::optional<double> quickest_run_;

  // Of the stage at hand.
  const Stage* stage_ = nullptr;
  const Cut* cut_ = nullptr;
  std::size_t file_size_ = 1;
  std::size_t tested_ = 0;
  bool is_bounded_ = true;
  double spent_ = 0;
};

void run_stage(FileJudge& judge, const Plan& plan, std::size_t index, bool starts_slowly) {
  const Stage& stage = plan.problem().stages()[index];
  const std::size_t most = starts_slowly ? stage.cases_if_slow_to_start : SIZE_MAX;
  const bool may_pass = has_right_answers(judge.result.verdict());
  if (most == 0 || (stage.is_extra && !may_pass)) return;
  if (stage.kind == StageKind::Timing) {
    judge.run_timing_file(plan.file(index));
  } else if (stage.kind == StageKind::Repeated) {
    judge.run_repeatedly(stage, plan.file(index));
  } else {
    const std::size_t total = std::min(most, plan.cases(index).size());
    const std::size_t skipped = judge.run_cases(
        stage, total,
        [&](std::size_t first, std::size_t count) { return plan.file(index, first, count); },
        stage.kind != StageKind::Given);
    if (skipped > 0 && !judge.is_settled() && !stage.is_extra) {
      judge.result.not_run.push_back({stage.name, skipped, total});
    }
  }
}

}  // namespace

SearchResult search_for_failure(const Tester& tester, const Plan& plan,
                                const std::function<void()>& on_promising) {
  FileJudge judge(tester);
  for (std::size_t index = 0; index < plan.problem().stages().size() && !judge.is_settled();
       ++index) {
    if (index == kStagesBeforePromising && !judge.result.failure && on_promising) on_promising();
    run_stage(judge, plan, index, tester.allowance().starts_slowly);
  }
  return std::move(judge.result);
}

Failure judge_input(const Tester& tester, const Input& cases) {
  const Problem& problem = tester.problem();
  if (problem.has_one_case_to_a_file() && cases.size() != 1) {
    Failure last;
    for (std::size_t at = 0; at < cases.size() && last.trial.verdict == Verdict::AC; ++at) {
      last = judge_input(tester, {cases[at]});
    }
    return last;
  }
  Failure whole{problem.test_of(cases), {}};
  if (cases.size() == 1 || is_timing_file(problem, cases)) {
    whole.trial = tester.run_against_limits(whole.test);
    return whole;
  }
  whole.trial = tester.run(whole.test, tester.ample_seconds());
  if (!is_time_or_memory(whole.trial.verdict)) return whole;

  FileJudge judge(tester);
  judge.run_cases(
      {.cases_per_file = cases.size()}, cases.size(),
      [&](std::size_t first, std::size_t count) {
        const auto part = std::span(cases).subspan(first, count);
        return problem.test_of(Input(part.begin(), part.end()));
      },
      false);
  if (judge.result.failure) return std::move(*judge.result.failure);
  // Each part passed, and so the file is only long.
  whole.trial.verdict = Verdict::AC;
  whole.trial.run.output = whole.test.expected;
  whole.trial.comparison = problem.compare(whole.test, whole.test.expected);
  return whole;
}

}  // namespace tempter
