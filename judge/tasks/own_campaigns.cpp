#include "judge/tasks/own_campaigns.h"

#include <unordered_set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "judge/run/fork_server/fork_server.h"
#include "judge/search/search.h"

namespace tempter::custom {
namespace {

/// Of the drafts in a campaign, those that are written at full size.
constexpr int kPercentOfLargest = 2;
constexpr std::uint64_t kSmallInputsFirst = 200;
constexpr std::size_t kLongestParent = 20'000;

std::optional<Draft> draft_of_any_size(const Inputs& inputs, bool is_largest, Random& random) {
  if (inputs.has_generator() && (!inputs.has_form() || random.percent(30)))
    return inputs.next_generated();
  constexpr std::size_t kSteps = 100;
  const auto step = static_cast<std::size_t>(random.between(1, kSteps));
  return inputs.written(
      is_largest ? grammar::kLargest : grammar::growing_scale(step, kSteps, 100, random), random);
}

}  // namespace

std::uint64_t fuzz_references(const CustomProblem& problem, const HuntOptions& options,
                              const Progress& progress) {
  const CaseMaker& maker = problem.maker();
  problem.references().count();  // builds them before the clock starts
  std::atomic<std::uint64_t> agreed{0};
  std::mutex mutex;
  std::unordered_set<std::size_t> seen;
  const auto agree_on_new = [&](const Draft& draft) {
    if (const std::lock_guard lock(mutex); !seen.insert(std::hash<Case>()(draft.text)).second)
      return false;
    const bool agree = problem.answers().cross_check(draft, maker.seconds_for_a_large_input()) ==
                       Answers::Outcome::Answered;
    if (agree) ++agreed;
    return agree;
  };
  Input given;
  for (const GivenCase& each : problem.given().all()) {
    if (problem.facts().dispute) break;
    if (agree_on_new({each.input(), Draft::Origin::Given}) && each.input_bytes < kLongestParent)
      given.push_back(each.input());
  }
  const Stopwatch clock;
  parallel_for(static_cast<std::size_t>(options.jobs), options.jobs, [&](std::size_t job) {
    Random random(options.seed, ((job + 1) << 20) + static_cast<std::size_t>(options.shard.number));
    Input parents = given;
    while (maker.makes_inputs() && clock.seconds() < options.seconds && !problem.facts().dispute) {
      throw_if_interrupted();
      progress(clock.seconds() / options.seconds, counted(agreed, "input"));
      const bool is_largest = agreed > kSmallInputsFirst && random.percent(kPercentOfLargest);
      std::optional<Draft> draft = !parents.empty() && random.percent(40)
                                       ? problem.inputs().mutant(random.pick(parents), {}, random)
                                       : std::nullopt;
      if (!draft) draft = draft_of_any_size(problem.inputs(), is_largest, random);
      if (draft && agree_on_new(*draft) && agreed < kSmallInputsFirst)
        parents.push_back(std::move(draft->text));
    }
  });
  return agreed;
}

SlowestInput fuzz_for_slowest_input(const Program& program, const CustomProblem& problem,
                                    const HuntOptions& options, const Progress& progress) {
  const CoverageBuild build = build_for_coverage(program, {});
  std::optional<ForkServer> server;
  if (build.program) server.emplace(*build.program);
  const Tester tester(problem, program);
  const double limit = program.time_limit();

  SlowestInput slowest{.time_limit = limit};
  std::optional<std::uint64_t> greatest;
  std::optional<Failure> judged;
  std::uint64_t tried = 0;
  const auto weigh = [&](const Draft& draft) {
    ++tried;
    const Stopwatch run_clock;
    if (server)
      server->run(draft.text, UINT64_MAX, [&] { return run_clock.seconds() > 3 * limit; });
    const std::uint64_t cost =
        server ? server->trace().work
               : static_cast<std::uint64_t>(
                     1e6 * program.run(draft.text, limit, draft.text.size()).cpu_seconds);
    // Only a new record is worth validating and answering.
    if (cost <= greatest ||
        problem.answers().settle(draft, problem.maker().seconds_for_a_large_input()) !=
            Answers::Outcome::Answered) {
      return;
    }
    Failure outcome = judge_input(tester, {draft.text});
    if (outcome.trial.is_void) return;
    greatest = cost;
    judged = std::move(outcome);
  };
  const auto has_failed = [&] { return judged && is_rejected(judged->trial.verdict); };

  for (const GivenCase* given : problem.maker().answered_tests()) {
    if (!has_failed()) weigh({given->input(), Draft::Origin::Given});
  }
  Random random(options.seed, static_cast<std::uint64_t>(options.shard.number));
  for (const Stopwatch clock; clock.seconds() < options.seconds && !has_failed();) {
    throw_if_interrupted();
    progress(clock.seconds() / options.seconds, counted(tried, "input"));
    std::optional<Draft> draft = judged && random.percent(50)
                                     ? problem.inputs().mutant(judged->test.text, {}, random)
                                     : std::nullopt;
    if (!draft) draft = draft_of_any_size(problem.inputs(), judged && random.percent(70), random);
    if (draft) weigh(*draft);
  }
  if (!judged)
    throw HarnessError("no legal input with an answer was found, so the search shows nothing");
  slowest.input = judged->test.text;
  slowest.seconds = judged->trial.run.cpu_seconds;
  slowest.is_unfinished = judged->trial.verdict == Verdict::TLE;
  if (server) slowest.work = greatest;
  if (!has_failed()) judged.reset();
  slowest.campaign = {report_on_search(program, problem, options.seed, tried, judged),
                      build.no_coverage};
  return slowest;
}

}  // namespace tempter::custom
