#include "cli/commands/commands.h"
#include "cli/commands/own_problem.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/words/failure_text.h"
#include "cli/report/words/report_words.h"
#include "fuzz/replay.h"
#include "judge/run/build.h"
#include "judge/tasks/replay_submission.h"

namespace tempter {
namespace {

Finding shrunk_finding(const Arguments& arguments) {
  if (!arguments.has(option::kSubmission))
    return worded(shrink_entry(load_entry(arguments.operands()[0]), option::fault(arguments)));
  arguments.forbid({option::kInject}, "with --submission");
  const ChosenProblem chosen(arguments, 0);
  const Problem& problem = chosen.problem();
  const ReplayEntry entry = chosen.entry_at(arguments.operands()[0]);
  chosen.require_sound_references();
  const SubmissionReport report =
      shrink_for_submission(*build_submission(arguments.text(option::kSubmission), chosen.judge(),
                                              option::intake(arguments)),
                            problem, entry);
  chosen.require_sound_references();
  complain_of_each(worded(report).remark_texts());
  return finding_of(report, problem, false).value_or(Finding());
}

ExitStatus print_shrunk(const Arguments& arguments, const Finding& finding) {
  if (arguments.has(option::kJson)) {
    print_json({{"input", json_string(finding.input)}, {"findings", findings_json({finding})}});
  } else {
    complain(finding.message);
    print(finding.input);
  }
  return ExitStatus::Clean;
}

ExitStatus run_shrink(const Arguments& arguments) {
  return print_shrunk(arguments, shrunk_finding(arguments));
}

ExitStatus run_own_shrink(const Arguments& arguments) {
  return arguments.has(option::kSubmission) ? run_shrink(arguments)
                                            : print_shrunk(arguments, shrunk_dispute(arguments));
}

}  // namespace

Subcommand shrink_command() {
  using namespace option;
  return {"shrink",
          "FILE",
          "print the smallest input that still fails",
          "Takes a finding or a file of judge input, and minimises the number of cases, then "
          "cells, then T, then walls, keeping the failure the same. "
          "It exits 0 once it has printed the result, and 2 if the input does not fail.",
          with_own_problem({kInject, kSubmission, kLanguage, kInclude, kTimeLimit, kMemoryLimit,
                            kNoSandbox, kJson}),
          {"shrink big.in --submission solution.cpp > small.in"},
          run_shrink,
          true,
          run_own_shrink};
}

}  // namespace tempter
