#include "judge/search/sequence.h"

#include <algorithm>

#include "judge/search/plan.h"

namespace tempter {
namespace {

/// Past this many, the cases are not tried one by one.
constexpr std::size_t kMostCasesTriedAlone = 8;

}  // namespace

std::optional<SequenceKind> sequence_kind(const Tester& tester, const Failure& failure) {
  const Input& cases = failure.test.cases;
  const Trial& trial = failure.trial;
  if (cases.size() == 1 || trial.verdict == Verdict::PE) return std::nullopt;
  if (is_time_or_memory(trial.verdict) && is_timing_file(tester.problem(), cases)) {
    return SequenceKind::TimingFile;
  }
  const auto passes = [&](Input part) {
    const Test test = tester.problem().test_of(std::move(part));
    return tester.run(test, tester.ample_seconds()).verdict == Verdict::AC;
  };
  if (cases.size() > kMostCasesTriedAlone) {
    // A long file may also fail for its first case, so both ends must be needed.
    const bool needs_all = passes(Input(cases.begin() + 1, cases.end())) &&
                           passes(Input(cases.begin(), cases.end() - 1));
    return needs_all ? std::optional(SequenceKind::LongFile) : std::nullopt;
  }
  if (!std::ranges::all_of(cases, [&](const Case& one) { return passes({one}); })) {
    return std::nullopt;
  }
  if (trial.verdict == Verdict::TLE) return SequenceKind::Stall;
  if (trial.verdict != Verdict::WA) return SequenceKind::LeftOver;
  if (trial.comparison.answers != cases.size()) return SequenceKind::AnswersMissing;
  const std::vector<std::size_t>& wrong = trial.comparison.wrong_cases;
  return !wrong.empty() && wrong[0] == 0 ? SequenceKind::FirstAnswerChanges
                                         : SequenceKind::LeftOver;
}

}  // namespace tempter
