#include "judge/search/file_judge.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <iterator>

namespace tempter {
namespace {

/// After this many crashes the search for a wrong answer among them ends.
constexpr int kMaxCrashedRuns = 40;
/// A flood takes as long as many crashes.
constexpr int kCrashesForAFlood = 5;
constexpr std::size_t kSplitFactor = 8;
/// A failure that shows in 4% of runs escapes this many once in 3,500 checks.
constexpr int kRepeatedRuns = 200;
/// A file stalls if its parts need less than this share of the time in which it did not finish.
constexpr double kShareOfQuickParts = 0.25;
/// The time that a program which is rejected already still gets, to show something worse.
constexpr double kShareOnceRejected = 0.25;
/// A shortcut answers within this, once the program has started.
constexpr double kSecondsForAShortcut = 0.01;
/// A forked run is timed exactly, and needs no such margin. On an extra stage it gets the less.
constexpr double kSecondsForAForkedShortcut = 0.005;
constexpr double kSecondsForAnExtraShortcut = 0.001;
/// Where each case is a file, a warm run is enough for the others.
constexpr std::size_t kFreshRunsOfAQuickStage = 30;
constexpr double kSecondsForARationedCase = 0.05;
/// In units of the time limit. A program that needs more for one file could not finish the stage.
constexpr double kLimitsForAQuickFile = 1.5;
constexpr std::size_t kCasesShowingSlowness = 250;

/// A fresh process is slower, so a file must stay this far below its limit in a warm one.
constexpr double kShareWhenWarm = 0.5;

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

}  // namespace

std::size_t FileJudge::run_cases(const Stage& stage, std::size_t total, const Cut& cut,
                                 bool is_bounded) {
  stage_ = &stage;
  cut_ = &cut;
  file_size_ = stage.cases_per_file;
  is_bounded_ = is_bounded;
  spent_ = 0;
  tested_ = 0;
  stays_warm_ = tester_->allowance().warms_up && is_bounded && !result.failure &&
                stage.kind != StageKind::Shortcuts;
  // A fork server can stop each case on its own, where one long case would use up a file's time.
  const bool is_one_by_one = (stage.kind == StageKind::Shortcuts || is_rationed()) && total > 0 &&
                             tester_->screen(cut(0, 1), kSecondsForAnExtraShortcut).outcome !=
                                 Screening::Outcome::Unsettled;
  run_in_files(0, total, is_one_by_one ? 1 : stage.cases_per_file);
  assert(tested_ <= total);
  return tested_;
}

void FileJudge::run_timing_file(const Test& test) {
  // Three timed runs could not change the verdict of a program that has crashed.
  const bool is_timed = has_right_answers(result.verdict());
  const Trial trial =
      is_timed ? tester_->run_against_limits(test, gives_up_early_ ? 1 : Tester::kRunsForTimeLimit)
               : tester_->run(test, time_unit());
  if (is_timed) result.timing_run = trial.run;
  if (trial.run.succeeded()) result.cases += test.cases.size();
  if (is_timed || !is_time_or_memory(trial.verdict)) keep(test, trial);
}

void FileJudge::run_repeatedly(const Stage& stage, std::size_t total, const Cut& cut) {
  stage_ = &stage;
  spent_ = 0;
  for (int round = 0;
       round < kRepeatedRuns && has_right_answers(result.verdict()) && has_time() && !is_settled();
       ++round) {
    const std::size_t first = static_cast<std::size_t>(round) % total;
    Test test = cut(first, total - first);
    const Test skipped = cut(0, first);
    test.cases.insert(test.cases.end(), skipped.cases.begin(), skipped.cases.end());
    test.text = tester_->problem().text_of(test.cases);
    test.expected += skipped.expected;
    if (run_file(test).run.succeeded() && round == 0) result.cases += total;
  }
}

bool FileJudge::is_settled() const {
  return result.verdict() == Verdict::WA || crashed_runs_ >= kMaxCrashedRuns ||
         (gives_up_early_ && result.failure) || (is_needless_ && is_needless_());
}

FileJudge FileJudge::for_one_stage(std::function<bool()> is_needless) const {
  FileJudge judge(*tester_, gives_up_early_);
  judge.is_needless_ = std::move(is_needless);
  judge.quickest_run_ = quickest_run_;
  return judge;
}

void FileJudge::take_over(FileJudge other) {
  result.failure = std::move(other.result.failure);
  result.outranked = std::move(other.result.outranked);
  result.cases += other.result.cases;
  if (other.result.timing_run) result.timing_run = other.result.timing_run;
  std::ranges::move(other.result.account, std::back_inserter(result.account));
  crashed_runs_ = other.crashed_runs_;
}

double FileJudge::time_unit() const {
  return std::clamp(tester_->allowance().time_limit, 1.0, 3.0) *
         (has_right_answers(result.verdict()) ? 1 : kShareOnceRejected);
}

/// A given input is run to its end, unless the program is rejected already.
bool FileJudge::has_time() const {
  return (!is_bounded_ && has_right_answers(result.verdict())) ||
         spent_ < budget_of(*stage_).stage * (stage_->is_extra ? 1 : time_unit());
}

double FileJudge::seconds_for_a_file() const { return budget_of(*stage_).file * time_unit(); }

void FileJudge::keep(const Test& test, const Trial& trial) {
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

bool FileJudge::is_timed_alone() const {
  if (!has_right_answers(result.verdict()) || stage_->kind == StageKind::Shortcuts) return false;
  return stage_->kind != StageKind::Costly || tester_->allowance().timed_on_costly_cases;
}

bool FileJudge::is_rationed() const {
  return stage_->kind == StageKind::Costly && !tester_->allowance().timed_on_costly_cases &&
         stage_->has_slow_cases;
}

void FileJudge::note_time(const Trial& trial) {
  result.has_timing_file = false;
  if (trial.verdict == Verdict::AC && !trial.is_void &&
      (!result.timing_run || trial.run.cpu_seconds > result.timing_run->cpu_seconds)) {
    result.timing_run = trial.run;
  }
}

bool FileJudge::passes_when_warm(const Test& test) {
  if (!stays_warm_) return false;
  const double seconds = kShareWhenWarm * seconds_for_a_file();
  const Screening screening = tester_->screen(test, seconds);
  spent_ += screening.seconds;
  return stays_warm_ = screening.has_passed() && screening.seconds < seconds;
}

bool FileJudge::is_screened(const Test& test) {
  const bool is_shortcut = stage_->kind == StageKind::Shortcuts;
  const bool is_quick_and_late = stage_->kind == StageKind::Quick && stage_->cases_per_file == 1 &&
                                 tested_ >= kFreshRunsOfAQuickStage;
  double limit = 0;
  if (is_shortcut) {
    limit = kStartupMargin * quickest_forked_run_.value_or(startup_seconds()) +
            (stage_->is_extra ? kSecondsForAnExtraShortcut : kSecondsForAForkedShortcut);
  } else if (is_rationed()) {
    limit = kSecondsForARationedCase;
  } else if (stage_->kind != StageKind::Screened && !is_quick_and_late) {
    return false;
  }
  const Screening screening = tester_->screen(test, limit);
  spent_ += screening.seconds;
  if (screening.outcome == Screening::Outcome::Unsettled) return false;
  if (screening.has_passed() || !is_rationed()) ++tested_;
  if (screening.has_passed()) {
    ++result.cases;
    quickest_forked_run_ = std::min(quickest_forked_run_.value_or(HUGE_VAL), screening.seconds);
  }
  return true;
}

Trial FileJudge::run_file(const Test& test) {
  const bool is_single = test.cases.size() == 1;
  const bool is_timed = is_single && is_timed_alone();
  const bool must_finish = gives_up_early_ && !is_single && stage_->kind == StageKind::Quick &&
                           !tester_->allowance().starts_slowly;
  double seconds = must_finish ? kLimitsForAQuickFile * time_unit() : seconds_for_a_file();
  if (is_single && stage_->kind == StageKind::Shortcuts) seconds = kSecondsForAShortcut;
  Trial trial = is_timed ? tester_->run_against_limits(test)
                         : tester_->run(test, kStartupMargin * startup_seconds() + seconds);
  if (tester_->problem().has_one_case_to_a_file()) note_time(trial);
  if (is_timed || !is_time_or_memory(trial.verdict)) keep(test, trial);
  if (must_finish && trial.verdict == Verdict::TLE) {
    const auto few =
        std::span(test.cases).first(std::min(test.cases.size(), kCasesShowingSlowness));
    keep(tester_->problem().test_of({few.begin(), few.end()}), trial);
  }
  if (is_crash_or_flood(trial.verdict))
    crashed_runs_ += trial.verdict == Verdict::OLE ? kCrashesForAFlood : 1;
  if (trial.run.succeeded()) {
    quickest_run_ = std::min(quickest_run_.value_or(HUGE_VAL), trial.run.busy_seconds);
  }
  spent_ += trial.run.busy_seconds;
  return trial;
}

std::optional<double> FileJudge::run_in_files(std::size_t first, std::size_t end,
                                              std::size_t largest) {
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

std::optional<double> FileJudge::run_or_split(std::size_t first, std::size_t count) {
  const Test test = (*cut_)(first, count);
  if (passes_when_warm(test)) {
    result.cases += count;
    tested_ += count;
    return 0;
  }
  if (count == 1 && is_screened(test)) return 0;
  const Trial trial = run_file(test);
  const bool hides_a_greedy_case = trial.run.peak_bytes > tester_->allowance().memory_limit &&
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
      stage_->kind == StageKind::Shortcuts && !tester_->allowance().timed_on_costly_cases;
  if (count == file_size_ && work < kShareOfQuickParts * seconds_for_a_file() &&
      !keeps_cases_apart) {
    file_size_ = std::min(2 * file_size_, stage_->cases_per_file);
  }
  return work;
}

void FileJudge::confirm_stall(const Test& test, double seconds_of_parts) {
  if (!has_right_answers(result.verdict())) return;
  // What was taken for start-up may be work that each case repeats, so it gets time for all that.
  const double enough = seconds_of_parts / kShareOfQuickParts;
  if (enough > tester_->allowance().time_limit && tester_->run(test, enough).run.succeeded())
    return;
  const Trial trial = tester_->run_against_limits(test);
  if (trial.verdict != Verdict::MLE) keep(test, trial);
}

}  // namespace tempter
