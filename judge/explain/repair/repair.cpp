#include "judge/explain/repair/repair.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/sorting.h"
#include "base/switches.h"
#include "judge/explain/repair/edits/generic_edits.h"
#include "judge/explain/repair/patch.h"
#include "judge/explain/repair/run/switched_source.h"
#include "judge/explain/repair/verify.h"

namespace tempter {
namespace {

constexpr double kDiscountOnSuspectLine = 0.75;
constexpr std::uint64_t kSearchStream = 999;
constexpr std::size_t kExampleCases = 40;

std::string signature_of(const Edit& edit) {
  std::string signature;
  for (const Change& change : edit.changes) {
    signature += fmt::format("{} {} {} {}\n", static_cast<int>(change.action), change.range.begin,
                             change.range.end, change.code);
  }
  return signature;
}

/// The cheapest first, and each once.
std::vector<Edit> all_edits(const Outline& outline, const Test& example,
                            const RepairOptions& options) {
  std::vector<Edit> edits;
  if (options.problem_edits) edits = options.problem_edits(outline);
  std::ranges::move(generic_edits(outline, example), std::back_inserter(edits));
  for (Edit& edit : edits) {
    if (std::ranges::count(options.suspect_lines, line_of(outline, edit.changes[0])) > 0) {
      edit.cost -= kDiscountOnSuspectLine;
      edit.is_suspected = true;
    }
  }
  sort_stably(edits, &Edit::cost);
  std::set<std::string> seen;
  std::erase_if(edits, [&](const Edit& edit) { return !seen.insert(signature_of(edit)).second; });
  edits.resize(std::min(edits.size(), options.limits.most_edits_tried));
  return edits;
}

}  // namespace

RepairResult find_repair(const Program& program, const Outline& outline, const Problem& problem,
                         const Failure& failure, const RepairOptions& options) {
  if (outline.nodes().size() > switches::kMostNodes) return {};
  Random random(options.seed, kSearchStream);
  const Input cases = problem.fresh_cases(random);
  const auto first_cases = std::span(cases).first(std::min(cases.size(), kExampleCases));
  const std::vector<Edit> edits =
      all_edits(outline, problem.test_of({first_cases.begin(), first_cases.end()}), options);

  const auto runner = candidate_runner(program, outline, edits, options.jobs);
  CandidateTests tests(problem, cases, *runner);
  const bool is_slow = failure.trial.verdict == Verdict::TLE;
  // A timing file would cost each candidate too much. A single case costs only its work limit.
  if (!is_slow || failure.test.cases.size() <= 2) tests.add(failure.test);
  if (!is_slow) tests.add_cases_like(failure.test.cases, random);
  Verifier verifier(program, outline, edits, problem, failure, options);
  const SearchOutcome outcome =
      search_for_repair({.outline = outline,
                         .edits = edits,
                         .runner = *runner,
                         .tests = tests,
                         .verify = [&](const EditSet& chosen) { return verifier.verify(chosen); },
                         .slow_test = is_slow ? std::optional(failure.test) : std::nullopt,
                         .limits = options.limits,
                         .progress = options.progress});
  std::map<std::string_view, bool> has_helped;
  for (const Edit& edit : edits) has_helped[edit.source] = false;
  const Repair found = verifier.repair().value_or(Repair());
  for (const MadeEdit& edit : found.edits) has_helped[edit.source] = true;
  for (const auto& [source, helped] : has_helped) Technique{"edit", source}.count(helped);
  return {verifier.repair(), verifier.repair() ? std::nullopt : verifier.withheld(),
          outcome.candidates, outcome.ran_out_of_time};
}

}  // namespace tempter
