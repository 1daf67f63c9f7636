#include "base/scan.h"
#include "base/stopwatch.h"
#include "cli/commands/commands.h"
#include "cli/commands/junit_file.h"
#include "cli/commands/own_problem.h"
#include "cli/commands/rivals.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/replay_summary.h"
#include "judge/run/build.h"

namespace tempter {
namespace {

constexpr Option kReplayed{
    .name = "submission",
    .value = "FILE",
    .help = "run this program in place of the solvers; if repeated, run them against each other",
    .repeats = true};

ReplaySummary replay_entries(const Arguments& arguments) {
  if (!arguments.has(option::kSubmission)) {
    std::vector<ReplayEntry> entries = collect_entries(arguments.paths());
    arguments.forbid({option::kStrict}, "without --submission");
    const Fault* fault = option::fault(arguments);
    const ReplayResult result =
        replay(std::move(entries), fault, ProgressMeter("replay").callback());
    return summarise(result, fault);
  }
  arguments.forbid({option::kInject}, "with --submission");
  const ChosenProblem chosen(arguments, 0);
  std::vector<ReplayEntry> entries = chosen.entries_at(arguments.paths());
  const auto program = build_submission(arguments.text(option::kSubmission), chosen.judge(),
                                        option::intake(arguments));
  const auto replays = replay_submission(*program, chosen.problem(), std::move(entries),
                                         arguments.has(option::kStrict));
  chosen.require_sound_references();
  return summarise(replays, chosen.problem());
}

/// A disagreement with a reference may be on an input that was guessed, which must give no verdict.
bool holds_guesses(const Arguments& arguments) {
  return arguments.has(option::kSubmission) && arguments.has(option::kReference) &&
         std::ranges::any_of(
             collect_entries(arguments.paths(), EntryText::Any), [](const ReplayEntry& entry) {
               return entry.stored && has_text(entry.stored->signature, ":programs:");
             });
}

bool is_of_rivals(const Arguments& arguments) {
  return arguments.all(option::kSubmission).size() > 1 || holds_guesses(arguments);
}

ExitStatus run_replay(const Arguments& arguments) {
  if (is_of_rivals(arguments)) {
    arguments.forbid({option::kStrict, option::kInject}, "with several programs");
    return replay_on_rivals(arguments);
  }
  const Stopwatch clock;
  const ReplaySummary summary = replay_entries(arguments);
  complain_of_each(summary.errors);
  if (summary.replayed == 0) {
    complain_of_each(summary.skipped);
    return ExitStatus::BadInput;
  }
  if (arguments.has(option::kJson)) {
    print_json({{"cases", summary.cases},
                {"entries", summary.replayed},
                {"findings", findings_json(summary.findings)},
                {"skipped", json_strings(summary.skipped)},
                {"errors", json_strings(summary.errors)}});
  } else {
    print(summary.text);
  }
  write_junit(arguments, summary.junit, clock.seconds());
  if (!summary.findings.empty()) return ExitStatus::Finding;
  return summary.errors.empty() ? ExitStatus::Clean : ExitStatus::BadInput;
}

ExitStatus run_own_replay(const Arguments& arguments) {
  if (arguments.has(option::kSubmission) || is_of_rivals(arguments)) return run_replay(arguments);
  arguments.forbid({option::kStrict}, "without --submission");
  return replay_on_references(arguments);
}

}  // namespace

Subcommand replay_command() {
  using namespace option;
  return {
      "replay",
      "PATH...",
      "rerun findings, libFuzzer artifacts, judge input or whole corpora",
      "Runs each entry under sanitizers and shows the maze with each solver's answer, or the "
      "crash report. It goes on after an entry "
      "that crashes or cannot be read. A finding that came from a fault or a submission fails "
      "again only with --inject or --submission.",
      with_own_problem({kInject, kReplayed,
                        kStrict.saying("with --submission, also fail on undefined behaviour "
                                       "and on CRLF or trailing blanks"),
                        kLanguage, kInclude, kTimeLimit, kMemoryLimit, kNoSandbox, kJson, kJunit}),
      {"replay tempter-out/findings", "replay tempter-out/findings --submission solution.cpp"},
      run_replay,
      true,
      run_own_replay};
}

}  // namespace tempter
