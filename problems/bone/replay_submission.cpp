#include "problems/bone/replay_submission.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "fuzz/generate/fixed_inputs.h"
#include "oracle/geometry.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "problems/bone/conviction.h"
#include "problems/bone/minimise.h"

namespace tempter {
namespace {

/// A stored crash may be one that comes and goes, so one clean run does not clear it.
constexpr int kRunsToClearACrash = 100;
constexpr double kSecondsToClearACrash = 2;

Failure run_until_it_fails(const Program& program, const ReplayEntry& entry) {
  const bool failed_before = entry.stored && entry.stored->target == kSubmissionTarget;
  const Cases cases = parse_cases(entry.input, entry.path.string());
  Failure outcome = judge_cases(program, cases);
  double spent = 0;
  for (int run = 1; failed_before && outcome.trial.verdict == Verdict::AC &&
                    run < kRunsToClearACrash && spent < kSecondsToClearACrash;
       ++run) {
    outcome = judge_cases(program, cases);
    spent += outcome.trial.run.busy_seconds;
  }
  return outcome;
}

}  // namespace

std::vector<SubmissionReplay> replay_submission(const Program& program,
                                                std::vector<ReplayEntry> entries) {
  std::vector<SubmissionReplay> replays;
  for (ReplayEntry& unread : entries) {
    auto& [entry, report] = replays.emplace_back(SubmissionReplay{std::move(unread), {}});
    if (!entry.error.empty() || entry.target == kParserTarget) continue;
    const Cases cases = parse_cases(entry.input);
    const Failure outcome = run_until_it_fails(program, entry);
    report = SubmissionReport{.path = program.name(),
                              .verdict = outcome.trial.verdict,
                              .summary = describe_trial(program, outcome.trial),
                              .cases = cases.size(),
                              .counterexample = counterexample_of(outcome)};
    if (report->verdict == Verdict::AC) continue;
    report->finding = finding_of(program, outcome, cases);
    report->finding->folder = entry.path.string();
    if (!std::ranges::all_of(outcome.cases, is_legal)) {
      report->explanation = {
          "This input goes past the statement's limits, where a judge would not."};
    }
  }
  return replays;
}

Finding shrink_for_submission(const Program& program, const ReplayEntry& entry) {
  if (!entry.error.empty()) throw InputError("{}", entry.error);
  const Failure failure = run_until_it_fails(program, entry);
  if (failure.trial.verdict == Verdict::AC) {
    throw InputError("{}: {} does not fail on it, so there is nothing to shrink",
                     entry.path.string(), printable(program.name()));
  }
  return finding_of(program, minimise_failure(program, failure).failure, failure.cases);
}

}  // namespace tempter
