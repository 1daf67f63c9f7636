#include "check/search.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "check/file_judge.h"

namespace tempter {
namespace {

constexpr std::size_t kStagesBeforePromising = 2;

void run_stage(FileJudge& judge, const Plan& plan, std::size_t index, bool starts_slowly) {
  const Stage& stage = plan.problem().stages()[index];
  const std::size_t most = starts_slowly ? stage.cases_if_slow_to_start : SIZE_MAX;
  const bool may_pass = has_right_answers(judge.result.verdict());
  if (most == 0 || (stage.is_extra && !may_pass)) return;
  if (stage.kind == StageKind::Timing) {
    judge.run_timing_file(plan.file(index));
  } else if (stage.kind == StageKind::Repeated) {
    judge.run_repeatedly(stage, plan.file(index));
  } else {
    const std::size_t total = std::min(most, plan.cases(index).size());
    const std::size_t skipped = judge.run_cases(
        stage, total,
        [&](std::size_t first, std::size_t count) { return plan.file(index, first, count); },
        stage.kind != StageKind::Given);
    if (skipped > 0 && !judge.is_settled() && !stage.is_extra) {
      judge.result.not_run.push_back({stage.name, skipped, total});
    }
  }
}

/// Runs the stages from `first` side by side, each as if those before it had passed. Only the
/// stages up to the first that fails count, so the result is that of running them in turn. Returns
/// the stage that is due next.
std::size_t run_stages_together(FileJudge& judge, const Plan& plan, std::size_t first,
                                bool starts_slowly, int jobs) {
  const std::size_t count = plan.problem().stages().size() - first;
  std::vector<std::atomic<bool>> has_failed(count);
  std::vector<FileJudge> judges;
  judges.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    judges.push_back(judge.for_one_stage([earlier = std::span(has_failed).first(index)] {
      return std::ranges::any_of(earlier, [](const auto& failed) { return failed.load(); });
    }));
  }
  parallel_for(count, jobs, [&](std::size_t index) {
    if (judges[index].is_settled()) return;
    run_stage(judges[index], plan, first + index, starts_slowly);
    has_failed[index] = judges[index].result.failure.has_value();
  });
  std::size_t done = 0;
  while (done < count && !judge.result.failure) judge.take_over(std::move(judges[done++]));
  return first + done;
}

}  // namespace

SearchResult search_for_failure(const Tester& tester, const Plan& plan,
                                const std::function<void()>& on_promising, int jobs) {
  const bool starts_slowly = tester.allowance().starts_slowly;
  FileJudge judge(tester);
  std::size_t next = 0;
  while (next < plan.problem().stages().size() && !judge.is_settled()) {
    const bool is_promising = next == kStagesBeforePromising && !judge.result.failure;
    if (is_promising && on_promising) on_promising();
    if (is_promising && jobs > 1 && plan.problem().has_independent_stages()) {
      next = run_stages_together(judge, plan, next, starts_slowly, jobs);
    } else {
      run_stage(judge, plan, next++, starts_slowly);
    }
  }
  return std::move(judge.result);
}

Failure judge_input(const Tester& tester, const Input& cases) {
  const Problem& problem = tester.problem();
  if (problem.has_one_case_to_a_file() && cases.size() != 1) {
    Failure last;
    for (std::size_t at = 0; at < cases.size() && last.trial.verdict == Verdict::AC; ++at) {
      last = judge_input(tester, {cases[at]});
    }
    return last;
  }
  Failure whole{problem.test_of(cases), {}};
  if (cases.size() == 1 || is_timing_file(problem, cases)) {
    whole.trial = tester.run_against_limits(whole.test);
    return whole;
  }
  whole.trial = tester.run(whole.test, tester.ample_seconds());
  if (!is_time_or_memory(whole.trial.verdict)) return whole;

  FileJudge judge(tester);
  judge.run_cases(
      {.cases_per_file = cases.size()}, cases.size(),
      [&](std::size_t first, std::size_t count) {
        const auto part = std::span(cases).subspan(first, count);
        return problem.test_of(Input(part.begin(), part.end()));
      },
      false);
  if (judge.result.failure) return std::move(*judge.result.failure);
  // Each part passed, and so the file is only long.
  whole.trial.verdict = Verdict::AC;
  whole.trial.run.output = whole.test.expected;
  whole.trial.comparison = problem.compare(whole.test, whole.test.expected);
  return whole;
}

}  // namespace tempter
