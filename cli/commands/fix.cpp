#include <fmt/ranges.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"
#include "cli/commands/chosen_problem.h"
#include "cli/commands/commands.h"
#include "cli/commands/outputs.h"
#include "cli/options/shared.h"
#include "cli/report/basis.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/evidence_text.h"
#include "cli/report/words/report_words.h"
#include "cli/report/words/submission_text.h"
#include "judge/custom/custom_problem.h"
#include "judge/explain/flat_project.h"
#include "judge/intake/handed_files.h"
#include "judge/tasks/class_check.h"

namespace tempter {
namespace {

constexpr Option kWrite{
    .name = "write",
    .value = "FILE",
    .help = "also write the repaired program to a new file, or over the original",
    .writes = Writes::Program};

struct FixResult {
  SubmissionReport report;
  std::uint64_t candidates = 0;
  bool is_project = false;
  /// For a project, whose repair has no edits to describe: the files that it changes.
  std::vector<std::string> changed_files;
};

FixResult check_and_repair(const Submission& submission, const Arguments& arguments) {
  const ChosenProblem chosen(arguments, option::seed(arguments));
  chosen.require_inputs();
  if (chosen.own() != nullptr && chosen.own()->references().is_empty() &&
      chosen.own()->maker().makes_inputs())
    throw InputError(
        "a repair must be tested against answers: add a --reference, or leave out --grammar and "
        "--generator");
  const Problem& problem = chosen.problem();
  RepairOptions options{.limits = {.seconds = option::time(arguments)},
                        .seed = option::seed(arguments),
                        .jobs = option::jobs(arguments)};
  const JudgeOptions& judge = chosen.judge();
  require_sandbox(judge);
  ProgressMeter meter("fix");
  options.progress = meter.callback();
  bool is_shown = arguments.has(option::kJson);
  const auto show_verdict = [&](const SubmissionReport& found) {
    if (found.check.failure && !std::exchange(is_shown, true))
      meter.say(verdict_row(found.path, name_of(found.check.verdict), summary_of(found)));
  };
  FixResult result;
  const Plan plan(problem, options.seed);
  const std::jthread making_plan = plan.make_ahead(options.jobs);
  result.report = judge_submission(submission, judge, [&](const Program& program) {
    return examine(program, problem, plan,
                   {.check = {.jobs = options.jobs, .takes_notes = false},
                    .diagnoses = false,
                    .repair = options},
                   show_verdict);
  });
  result.candidates = result.report.explanation.repair_candidates;
  chosen.require_sound_references();
  chosen.warn();
  if (result.report.check.verdict == Verdict::JE) {
    throw HarnessError("{}: {}", submission.name, result.report.obstacle);
  }
  return result;
}

/// Searches in the project written as one file, and then checks the changed project as it is built.
void repair_project(FixResult& result, const FlatProject& flat, const Arguments& arguments) {
  const FixResult of_flat = check_and_repair(flat.submission(), arguments);
  if (of_flat.report.check.verdict != result.report.check.verdict) return;
  result.report.explanation.reading = of_flat.report.explanation.reading;
  result.candidates = of_flat.candidates;
  const std::optional<Repair>& found = of_flat.report.explanation.repair;
  if (!found) return;
  const std::optional<ProjectPatch> patch = flat.patch_with(found->patch.changes);
  if (!patch || check_and_repair(patch->changed, arguments).report.check.verdict != Verdict::AC)
    return;
  Repair repair{
      .patch = joined_patch(*patch), .cases = found->cases, .skipped_cases = found->skipped_cases};
  for (const auto& [name, of_file] : patch->files) result.changed_files.push_back(name);
  result.report.explanation.repair = std::move(repair);
}

void print_fix_json(const FixResult& result) {
  SubmissionReport report = result.report;
  std::optional<Repair> of_project;
  if (result.is_project) of_project.swap(report.explanation.repair);
  WordedReport words = worded(report);
  if (of_project) words.repair = WordedRepair{.diff = of_project->patch.readable_diff};
  Json object{{"verdict", name_of(result.report.check.verdict)},
              {"cause", cause_json(words)},
              {"causes", causes_json(words)},
              {"repair", repair_json(words)},
              {"partial_repair", partial_repair_json(words)},
              {"candidates", result.candidates}};
  object.update(basis_json(words));
  print_json(object);
}

bool is_withheld(const Evidence& evidence) {
  return evidence.strength == Strength::WithheldRepair || evidence.kind == "too-few-tests";
}

std::string fix_summary(const FixResult& result, const Arguments& arguments) {
  const SubmissionReport& report = result.report;
  const std::optional<Repair>& repair = result.report.explanation.repair;
  std::string headline = summary_of(report);
  std::vector<std::string> sentences;
  if (repair && !result.changed_files.empty()) {
    sentences = {
        printable(fmt::format("The repair is in {}.", fmt::join(result.changed_files, " and "))),
        "With it the project passes the check. That is testing, and no proof."};
  } else if (repair) {
    const CauseText cause =
        evidence_text(evidence_of(*repair, report.check.verdict, Strength::Repaired));
    headline = cause.headline;
    for (const Sentence& sentence : cause.sentences) sentences.push_back(sentence.text);
    sentences.push_back(repair_testing_text(*repair));
    if (!repair->patch.diff && !arguments.has(kWrite)) {
      sentences.emplace_back("The file is in UTF-16, which `patch` cannot change. Use --write.");
    }
  } else if (report.check.verdict == Verdict::AC) {
    sentences = basis_texts(worded(report));
    std::ranges::transform(sentences, sentences.begin(),
                           [](const std::string& sentence) { return printable(sentence); });
    sentences.emplace_back("There is nothing to repair.");
  } else if (report.check.verdict == Verdict::CE) {
    sentences = {"Only a program that compiles can be repaired. `tempter check` shows the error."};
  } else if (result.is_project && report.explanation.reading != Explanation::Reading::Read) {
    sentences = {
        "No repair was looked for. A project must be in C, C++ or Java, and work alike when its "
        "files are joined into one."};
  } else if (report.explanation.reading != Explanation::Reading::Read) {
    sentences = {
        fmt::format("No repair was looked for. That takes {} source that Tempter can parse.",
                    languages_with_insight("or"))};
  } else if (report.explanation.partial_repair) {
    const WordedReport words = worded(report);
    return fmt::format("{}\n{}{}  No whole repair was found.",
                       verdict_row(report.path, name_of(report.check.verdict), words.headline()),
                       fmt::join(further_cause_blocks(words), ""), repair_block(words));
  } else if (const auto withheld = std::ranges::find_if(report.explanation.evidence, is_withheld);
             withheld != report.explanation.evidence.end()) {
    sentences = {evidence_text(*withheld).prose()};
  } else {
    sentences = {fmt::format("No repair was found among {}. `tempter check` shows the failure.",
                             counted(result.candidates, "candidate"))};
  }
  std::string text = verdict_row(report.path, name_of(report.check.verdict), headline) + "\n";
  for (const std::string& sentence : sentences) text += wrapped(sentence, 2);
  return std::string(trimmed(text));
}

/// The diff holds the user's own bytes, which only a terminal must be kept from.
void print_diff(const Patch& patch) {
  if (isatty(STDOUT_FILENO) != 0) {
    print(printable(patch.readable_diff, LineBreaks::Keep));
  } else {
    print(patch.diff.value_or(patch.readable_diff));
  }
}

ExitStatus run_fix(const Arguments& arguments) {
  const fs::path path = arguments.paths().at(0);
  std::optional<RepairFile> repair_file;
  if (arguments.has(kWrite)) repair_file.emplace(arguments.text(kWrite));
  const SubmissionList list = collect_submissions({path}, option::intake(arguments));
  const Submission& submission = only_program(list, path);
  // Which file of a project changes is not known yet, and its copy must not replace another.
  if (!submission.part_files.empty())
    arguments.forbid({kWrite}, "with a project; apply the diff with `patch -p0`");
  if (repair_file)
    repair_file->require_new_or(path == kStandardInputName ? "/dev/stdin" : submission.file);
  FixResult result = check_and_repair(submission, arguments);
  result.is_project = !submission.part_files.empty();
  if (const auto flat = FlatProject::of(submission); flat && result.report.check.failure) {
    repair_project(result, *flat, arguments);
  }
  const std::optional<Repair>& repair = result.report.explanation.repair;
  if (arguments.has(option::kJson)) {
    print_fix_json(result);
  } else {
    complain(fix_summary(result, arguments));
    if (repair) print_diff(repair->patch);
  }
  if (repair && repair_file) repair_file->write(repair->patch.bytes);
  return repair || result.report.check.verdict == Verdict::AC ? ExitStatus::Clean
                                                              : ExitStatus::Finding;
}

}  // namespace

Subcommand fix_command() {
  using namespace option;
  return {"fix",
          "FILE",
          "find a few small edits that make a program pass, and print them as a diff",
          table_text("Checks a program in {}. If it is rejected, tries up to five small edits at a "
                     "time, and prints the first repair with which it passes the whole check on "
                     "new cases. Standard output holds the diff and nothing else. The exit status "
                     "is 0 with a repair or with nothing to repair, and 1 if no repair was found.",
                     languages_with_insight("or")),
          with_own_problem({kTime.saying("search for at most this many seconds", "60"), kWrite,
                            kJobs, kSeed, kMaxSide, kLanguage, kInclude, kTimeLimit, kMemoryLimit,
                            kNoSandbox, kJson}),
          {"fix solution.cpp --write fixed.cpp", "fix solution.cpp | patch solution.cpp"},
          run_fix};
}

}  // namespace tempter
