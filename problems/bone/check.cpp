#include "problems/bone/check.h"

#include <fmt/format.h>

#include <future>
#include <mutex>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "base/store/findings.h"
#include "judge/sandbox.h"
#include "judge/sanitizer.h"
#include "oracle/text/printer.h"
#include "problems/bone/conviction.h"
#include "problems/bone/habits.h"
#include "problems/bone/hunt.h"

namespace tempter {
namespace {

constexpr std::size_t kKeptCompilerBytes = 4000;

std::optional<Note> sanitize(const Program& program, const Plan& plan) {
  if (!program.language().instrumentable) return std::nullopt;
  try {
    return undefined_behaviour_note(*build_sanitized(program), plan);
  } catch (const CompileError& error) {
    return Note{kIncomplete,
                "undefined behaviour was not looked for, as the sanitizer build failed: " +
                    abbreviated(error.what(), 200),
                {}};
  }
}

void add_search_notes(const Program& program, const SearchResult& search,
                      SubmissionReport& report) {
  if (search.timing_run) {
    report.seconds = search.timing_run->cpu_seconds;
    report.peak_bytes = search.timing_run->peak_bytes;
  }
  if (report.verdict == Verdict::TLE && search.failure)
    report.seconds = search.failure->trial.run.cpu_seconds;
  if (report.verdict == Verdict::AC && report.seconds > program.time_limit() / 2) {
    report.notes.push_back({kSlow,
                            fmt::format("the timing file takes it {:.2f} s of the {:g} s allowed",
                                        report.seconds.value_or(0), program.time_limit()),
                            {}});
  }
  if (!search.not_run.empty() && report.verdict > Verdict::OLE) {
    report.notes.push_back({kIncomplete,
                            fmt::format("it is too slow for the whole search; not run: {}",
                                        fmt::join(search.not_run, "; ")),
                            {}});
  }
}

void add_hunt(const Program& program, const CheckOptions& options, int jobs, SearchResult& search,
              SubmissionReport& report) {
  HuntResult hunted = hunt(program,
                           {.seconds = options.hunt_seconds,
                            .jobs = jobs,
                            .seed = options.seed,
                            .max_side = options.max_side},
                           no_progress);
  search.cases += hunted.cases;
  if (hunted.failure && hunted.failure->trial.verdict < search.verdict()) {
    search.failure = std::move(hunted.failure);
  } else {
    report.explanation = {fmt::format("A hunt of {:g} s {} found nothing.", options.hunt_seconds,
                                      hunted.blind_because.empty()
                                          ? "guided by its coverage"
                                          : "without coverage (" + hunted.blind_because + ")")};
  }
}

void judge_program(const Program& program, const Plan& plan, const CheckOptions& options, int jobs,
                   SubmissionReport& report) {
  if (const auto note = portability_note(program)) report.notes.push_back(*note);
  std::future<std::optional<Note>> sanitizer_note;
  SearchResult search = search_for_failure(program, plan, [&] {
    sanitizer_note = std::async(jobs > 1 ? std::launch::async : std::launch::deferred,
                                [&] { return sanitize(program, plan); });
  });
  if (options.hunt_seconds > 0 && search.verdict() >= Verdict::TLE) {
    add_hunt(program, options, jobs, search, report);
  }
  report.cases = search.cases;
  if (search.failure) {
    report.cases = std::max<std::uint64_t>(report.cases, search.failure->cases.size());
    convict(program, plan, *search.failure, report);
    if (search.outranked) {
      report.explanation.push_back(fmt::format("It has a second failure: it {} on {}.",
                                               describe_trial(program, search.outranked->trial),
                                               one_line(search.outranked->cases[0])));
    }
  } else {
    report.summary = fmt::format("right on all {} tried", counted(report.cases, "case"));
    if (const auto note = sanitizer_note.get()) report.notes.push_back(*note);
    for (Note& note : input_form_notes(program, plan)) report.notes.push_back(std::move(note));
  }
  add_search_notes(program, search, report);
}

SubmissionReport judge_submission(const Submission& submission, const Plan& plan,
                                  const CheckOptions& options, int jobs) {
  SubmissionReport report;
  report.path = submission.name;
  try {
    if (submission.language == nullptr) throw HarnessError("{}", submission.problem);
    report.language = submission.language->name;
    const Program program(submission.file, submission.name, *submission.language, options.judge);
    judge_program(program, plan, options, jobs, report);
  } catch (const CompileError& error) {
    report.verdict = Verdict::CE;
    report.summary = "does not compile";
    report.compiler_message = abbreviated(error.what(), kKeptCompilerBytes);
  } catch (const std::runtime_error& error) {
    report = {.path = report.path,
              .language = report.language,
              .verdict = Verdict::JE,
              .summary = fmt::format("could not be judged: {}", error.what())};
  }
  return report;
}

}  // namespace

CheckResult check_submissions(const SubmissionList& submissions, const CheckOptions& options,
                              const Progress& progress) {
  require_sandbox(options.judge);
  const Stopwatch clock;
  const Plan plan(options.seed, options.max_side);
  const std::size_t count = submissions.programs.size();
  const int jobs_each = std::max(1, options.jobs / static_cast<int>(count));
  CheckResult result{std::vector<SubmissionReport>(count), submissions.skipped, {}, 0};
  std::size_t finished = 0;
  std::mutex mutex;
  progress(0, fmt::format("0 of {}", counted(count, "program")));
  const std::vector<std::size_t> originals = first_copies(submissions.programs);
  const auto judge_one = [&](std::size_t index) {
    SubmissionReport& report = result.reports[index];
    // Only an AC is shared, as every other report has the file's name in its text.
    if (originals[index] != index && result.reports[originals[index]].verdict == Verdict::AC) {
      report = result.reports[originals[index]];
      report.path = submissions.programs[index].name;
    } else {
      report = judge_submission(submissions.programs[index], plan, options, jobs_each);
    }
    const std::lock_guard lock(mutex);
    if (report.finding) {
      try {
        if (!options.out.empty()) store_finding(options.out, *report.finding);
      } catch (const HarnessError& error) {
        result.storage_errors.emplace_back(error.what());
      }
      std::string().swap(report.finding->original);  // or memory would grow with the class
    }
    ++finished;
    progress(static_cast<double>(finished) / static_cast<double>(count),
             fmt::format("{} of {}", finished, counted(count, "program")));
  };
  for (const bool copies : {false, true}) {
    parallel_for(count, options.jobs, [&](std::size_t index) {
      if ((originals[index] != index) == copies) judge_one(index);
    });
  }
  result.seconds = clock.seconds();
  return result;
}

}  // namespace tempter
