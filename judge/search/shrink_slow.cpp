#include "judge/search/shrink_slow.h"

namespace tempter {
namespace {

/// One round of shrinking.
struct SlowRound {
  /// An input counts as slow if a run with this share of the time limit is stopped.
  double share_of_limit;
  /// Of the program's own running time.
  double seconds;
};

/// An endless loop is stopped at any limit, and so it shows at a small part of the cost.
constexpr SlowRound kRoundForEndlessLoops{0.1, 3};
constexpr SlowRound kRoundForSlowPrograms{1.5, 5};
/// Making a form runs the problem's own programs, which get more time than the submission.
constexpr double kWeightOfMakingASlowForm = 0.25;

Failure run_in(const SlowRound& round, const Tester& tester, const Input& cases) {
  Failure outcome{tester.problem().test_of(cases), {}};
  outcome.trial = tester.run(outcome.test, round.share_of_limit * tester.allowance().time_limit);
  return outcome;
}

ShrunkFailure shrunk_in(const SlowRound& round, const Tester& tester, const Failure& failure) {
  ShrunkFailure best{failure, false, std::nullopt};
  double spent = 0;
  const auto may_go_on = [&](double seconds_to_make) {
    spent += kWeightOfMakingASlowForm * seconds_to_make;
    best.stopped_early = spent >= round.seconds;
    return !best.stopped_early;
  };
  const auto is_still_slow = [&](const Input& smaller) {
    if (!may_go_on(0)) return false;
    Failure outcome = run_in(round, tester, smaller);
    spent += outcome.trial.run.busy_seconds;
    if (outcome.trial.verdict != Verdict::TLE) return false;
    best.failure = std::move(outcome);
    return true;
  };
  shrink_input(tester.problem(), failure.test.cases, is_still_slow, false, may_go_on);
  return best;
}

}  // namespace

ShrunkFailure shrink_slow_case(const Tester& tester, const Failure& failure) {
  ShrunkFailure endless = shrunk_in(kRoundForEndlessLoops, tester, failure);
  if (endless.failure.test.cases == failure.test.cases) return endless;
  endless.failure = run_in(kRoundForSlowPrograms, tester, endless.failure.test.cases);
  if (endless.failure.trial.verdict == Verdict::TLE) return endless;
  return shrunk_in(kRoundForSlowPrograms, tester, failure);
}

}  // namespace tempter
