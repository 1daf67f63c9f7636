#include "judge/tasks/class_check.h"

#include <mutex>
#include <thread>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "base/sandbox/sandbox.h"
#include "base/stopwatch.h"
#include "judge/run/build.h"
#include "judge/tasks/load.h"
#include "judge/tasks/marks.h"

namespace tempter {
namespace {

constexpr std::size_t kKeptCompilerBytes = 4000;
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
  ClassChecker(const JudgedProblem& problem, const CheckOptions& options, const Stopwatch& clock)
      : problem_(problem),
        options_(options),
        clock_(clock),
        plan_(problem, options.seed),
        making_plan_(plan_.make_ahead(options.jobs)) {}

  SubmissionReport check(const Program& program) {
    const std::unique_ptr<Inspection> inspection = problem_.inspect(program);
    CheckEffort effort{options_.jobs, options_.hunt_seconds};
    std::future<void> tracing;
    if (options_.explains) {
      effort.read_source = [&] { return inspection->hints(); };
      tracing = inspection->begin_tracing(options_.jobs);
    }
    ProgramCheck check = check_program(program, plan_, effort);
    const Stopwatch explaining;
    SubmissionReport report =
        explained_report(program, problem_, options_, std::move(check), *inspection);
    const Tester tester(problem_, program);
    Circumstances circumstances{is_machine_busy(), clock_.seconds(), explaining.seconds()};
    try {
      if (options_.measures_share && report.check.verdict != Verdict::JE) {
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
  const JudgedProblem& problem_;
  const CheckOptions& options_;
  const Stopwatch& clock_;
  Plan plan_;
  std::once_flag has_marking_files_;
  std::vector<Test> marking_files_;
  std::jthread making_plan_;
};

}  // namespace

SubmissionReport judge_submission(const Submission& submission, const JudgeOptions& options,
                                  const std::function<SubmissionReport(const Program&)>& judge) {
  SubmissionReport unbuilt{.path = submission.name};
  try {
    if (submission.language == nullptr) throw HarnessError("{}", submission.problem);
    unbuilt.language = submission.language->name;
    return judge(*built_submission(submission, options));
  } catch (const CompileError& error) {
    unbuilt.check.verdict = Verdict::CE;
    unbuilt.compiler_message = abbreviated(error.what(), kKeptCompilerBytes);
  } catch (const std::runtime_error& error) {
    unbuilt.check.verdict = Verdict::JE;
    unbuilt.obstacle = error.what();
  }
  return unbuilt;
}

SubmissionReport explained_report(const Program& program, const JudgedProblem& problem,
                                  const CheckOptions& options, ProgramCheck check,
                                  Inspection& inspection) {
  SubmissionReport report = report_on(program, std::move(check));
  problem.illustrate(report);
  problem.diagnose(program, options.seed, report);
  if (options.explains) inspection.explain(report, options.seed, options.jobs);
  return report;
}

CheckResult check_submissions(const SubmissionList& submissions, const JudgedProblem& problem,
                              const CheckOptions& options, const Progress& progress,
                              const OnJudged& on_judged) {
  require_sandbox(options.judge);
  const Stopwatch clock;
  const std::vector<Submission>& programs = submissions.programs;
  CheckOptions each = options;
  each.jobs = std::max(1, options.jobs / static_cast<int>(programs.size()));
  ClassChecker checker(problem, each, clock);
  const auto check_built = [&](const Program& program) { return checker.check(program); };

  std::vector<std::optional<SubmissionReport>> reports(programs.size());
  const std::vector<std::size_t> originals = first_copies(programs);
  std::size_t finished = 0;
  std::mutex mutex;
  const auto show_progress = [&] {
    progress(static_cast<double>(finished) / static_cast<double>(programs.size()),
             fmt::format("{} of {}", finished, counted(programs.size(), "program")));
  };
  const auto judge_one = [&](std::size_t index) {
    // Only an AC is shared, as every other report has the file's name in its text.
    const std::optional<SubmissionReport>& original = reports[originals[index]];
    SubmissionReport report = original && original->check.verdict == Verdict::AC
                                  ? *original
                                  : judge_submission(programs[index], options.judge, check_built);
    report.path = programs[index].name;
    const std::lock_guard lock(mutex);
    if (on_judged) on_judged(index, report);
    drop_bulk(report.check);
    reports[index] = std::move(report);
    ++finished;
    show_progress();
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
