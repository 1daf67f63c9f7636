#include "judge/tasks/class_check.h"

#include <mutex>
#include <thread>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "base/sandbox/sandbox.h"
#include "base/stopwatch.h"
#include "judge/tasks/load.h"
#include "judge/tasks/marks.h"

namespace tempter {
namespace {

/// Of a run's output, beyond the length of the right one.
constexpr std::size_t kKeptOutputBytes = 200;

/// Or memory would grow with the class.
void drop_bulk(ProgramCheck& check) {
  std::string().swap(check.original_input);
  for (std::optional<Failure>* failure : {&check.failure, &check.second_failure}) {
    if (!*failure) continue;
    std::string& output = (*failure)->trial.run.output;
    abbreviated(output, kKeptOutputBytes + 2 * (*failure)->test.expected.size()).swap(output);
  }
}

/// Holds the cases that the programs of a class share. Safe to use from several threads.
class ClassChecker {
 public:
  ClassChecker(const Problem& problem, const CheckOptions& options, const Stopwatch& clock)
      : problem_(problem),
        options_(options),
        clock_(clock),
        plan_(problem, options.seed),
        making_plan_(plan_.make_ahead(options.jobs)) {}

  SubmissionReport check(const Program& program, const OnFact& on_fact) {
    const Effort effort{.check = {options_.jobs, options_.hunt_seconds},
                        .analyses = options_.explains,
                        .explains = options_.explains};
    std::optional<Stopwatch> explaining;
    SubmissionReport report =
        examine(program, problem_, plan_, effort, [&](const SubmissionReport& so_far) {
          if (!explaining) explaining.emplace();
          on_fact(so_far);
        });
    if (report.check.verdict == Verdict::JE) return report;
    on_fact(report);
    const Tester tester(problem_, program);
    Circumstances circumstances{is_machine_busy(), clock_.seconds(),
                                explaining.value_or(Stopwatch()).seconds()};
    try {
      if (options_.measures_share) {
        std::call_once(has_marking_files_, [&] { marking_files_ = marking_files(plan_); });
        report.share_right = share_right(tester, marking_files_);
      }
      const std::optional<Failure>& failure = report.check.failure;
      if (options_.weighs_load && failure && report.check.verdict == Verdict::TLE) {
        circumstances.is_far_too_slow = is_far_too_slow(tester, *failure);
      }
      report.may_depend_on_load = options_.weighs_load && may_depend_on_load(report, circumstances);
    } catch (const HarnessError&) {
      report.may_depend_on_load = true;  // the verdict was reached before this, and it stands
    }
    return report;
  }

 private:
  const Problem& problem_;
  const CheckOptions& options_;
  const Stopwatch& clock_;
  Plan plan_;
  std::once_flag has_marking_files_;
  std::vector<Test> marking_files_;
  std::jthread making_plan_;
};

}  // namespace

CheckResult check_submissions(const SubmissionList& submissions, const Problem& problem,
                              const CheckOptions& options, const Progress& progress,
                              const OnJudged& on_judged, const OnJudged& on_fact) {
  require_sandbox(options.judge);
  const Stopwatch clock;
  const std::vector<Submission>& programs = submissions.programs;
  CheckOptions each = options;
  each.jobs = std::max(1, options.jobs / static_cast<int>(programs.size()));
  ClassChecker checker(problem, each, clock);

  std::vector<std::optional<SubmissionReport>> reports(programs.size());
  const std::vector<std::size_t> originals = first_copies(programs);
  std::size_t finished = 0;
  std::mutex mutex;
  const auto show_progress = [&] {
    progress(static_cast<double>(finished) / static_cast<double>(programs.size()),
             fmt::format("{} of {}", finished, counted(programs.size(), "program")));
  };
  const auto hand_in = [&](std::size_t index, SubmissionReport report) {
    report.path = programs[index].name;
    report.student = programs[index].student;
    const std::lock_guard lock(mutex);
    if (on_judged) on_judged(index, report);
    drop_bulk(report.check);
    reports[index] = std::move(report);
    ++finished;
    show_progress();
  };
  const auto judge_one = [&](std::size_t index) {
    // Only an AC is shared, as every other report has the file's name in its text.
    const std::optional<SubmissionReport>& original = reports[originals[index]];
    if (original && original->check.verdict == Verdict::AC) {
      hand_in(index, *original);
      return;
    }
    std::optional<SubmissionReport> so_far;
    const auto check_built = [&](const Program& program) {
      return checker.check(program, [&](const SubmissionReport& found) {
        so_far = found;
        so_far->path = programs[index].name;
        const std::lock_guard lock(mutex);
        if (on_fact) on_fact(index, *so_far);
      });
    };
    try {
      hand_in(index, judge_submission(programs[index], options.judge, check_built));
    } catch (const Interrupted&) {
      if (so_far) hand_in(index, std::move(*so_far));
      throw;
    }
  };

  show_progress();
  try {
    for (const bool copies : {false, true}) {
      parallel_for(programs.size(), options.jobs, [&](std::size_t index) {
        if ((originals[index] != index) == copies) judge_one(index);
      });
    }
  } catch (const Interrupted&) {
    if (finished == 0) throw;
  }

  CheckResult result{.skipped = submissions.skipped, .seconds = clock.seconds()};
  for (std::size_t index = 0; index < programs.size(); ++index) {
    if (std::optional<SubmissionReport>& report = reports[index]) {
      result.reports.push_back(std::move(*report));
    } else {
      result.unjudged.push_back(programs[index].name);
    }
  }
  return result;
}

}  // namespace tempter
