#include "judge/search/search.h"

#include <algorithm>
#include <atomic>

#include "base/log.h"
#include "base/parallel.h"
#include "base/switches.h"
#include "judge/search/file_judge.h"

namespace tempter {
namespace {

constexpr std::size_t kStagesBeforePromising = 2;

Technique technique_of(const Stage& stage) { return {"stage", stage.name}; }

class StagedSearch {
 public:
  StagedSearch(const Tester& tester, const Plan& plan, const SearchOptions& options)
      : tester_(tester), plan_(plan), options_(options), stages_(plan.problem().stages()) {}

  SearchResult run() {
    FileJudge judge(tester_, options_.gives_up_early);
    std::size_t next = 0;
    while (next < stages_.size() && !judge.is_settled()) {
      const bool is_promising = next == kStagesBeforePromising && !judge.result.failure;
      if (is_promising && options_.on_promising) options_.on_promising();
      if (is_promising && options_.jobs > 1 && plan_.problem().has_independent_stages()) {
        next = run_stages_together(judge, next);
      } else {
        run_stage(judge, next++);
      }
    }
    return std::move(judge.result);
  }

 private:
  std::size_t cases_to_run(std::size_t index) const {
    return tester_.allowance().starts_slowly ? stages_[index].cases_if_slow_to_start : SIZE_MAX;
  }

  /// Returns how many of the first `total` cases there was time for.
  std::size_t run_cases(FileJudge& judge, std::size_t index, std::size_t total) const {
    const Stage& stage = stages_[index];
    const auto cut = [&](std::size_t first, std::size_t count) {
      return plan_.file(index, first, count);
    };
    if (stage.kind == StageKind::Timing) {
      judge.run_timing_file(plan_.file(index));
    } else if (stage.kind == StageKind::Repeated) {
      judge.run_repeatedly(stage, total, cut);
    } else {
      return judge.run_cases(stage, total, cut, stage.kind != StageKind::Given);
    }
    return total;
  }

  void run_stage(FileJudge& judge, std::size_t index) const {
    const Stage& stage = stages_[index];
    const Verdict before = judge.result.verdict();
    if ((stage.is_extra && !has_right_answers(before)) ||
        (stage.kind == StageKind::Given && options_.skips_given))
      return;
    AccountEntry entry{
        .part = stage.name, .compares_answers = stage.has_answers, .is_extra = stage.is_extra};
    const std::size_t most = cases_to_run(index);
    if (!technique_of(stage).is_on()) {
      entry.shortfall = Shortfall::SwitchedOff;
    } else if (stage.is_extra && options_.is_spared_by_proof &&
               options_.is_spared_by_proof(stage)) {
      entry.shortfall = Shortfall::Proved;
    } else if (most == 0) {
      entry.shortfall = Shortfall::SlowToStart;
    } else {
      LoggedStep step(tester_.name(), stage.name);
      entry.planned = plan_.size(index);
      const std::size_t total = std::min<std::size_t>(most, entry.planned);
      const std::uint64_t answered = judge.result.cases;
      entry.run = run_cases(judge, index, total);
      if (!stage.has_answers && stage.why_unanswered != Shortfall::NoReference)
        judge.result.cases = answered;
      if (entry.run < total && !judge.is_settled() && judge.result.verdict() == before) {
        entry.shortfall = Shortfall::ProgramTooSlow;
      } else if (!stage.has_answers && entry.planned > 0) {
        entry.shortfall = stage.why_unanswered;
      } else if (total < entry.planned) {
        entry.shortfall = Shortfall::SlowToStart;
      }
      technique_of(stage).count(judge.result.verdict() != before);
      step.ends_with("{} after {} of {}", name_of(judge.result.verdict()), entry.run,
                     entry.planned);
    }
    // The table plans fewer runs for such a language, so its check is complete without the rest.
    if (entry.shortfall == Shortfall::SlowToStart) entry.is_extra = true;
    if (entry.planned > 0 || entry.shortfall != Shortfall::None)
      judge.result.account.push_back(std::move(entry));
  }

  /// Runs the stages from `first` side by side, each as if those before it had passed. Only the
  /// stages up to the first that fails count, so the result is that of running them in turn.
  /// Returns the stage that is due next.
  std::size_t run_stages_together(FileJudge& judge, std::size_t first) {
    const std::size_t count = stages_.size() - first;
    std::vector<std::atomic<bool>> has_failed(count);
    std::vector<FileJudge> judges;
    judges.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
      judges.push_back(judge.for_one_stage([earlier = std::span(has_failed).first(index)] {
        return std::ranges::any_of(earlier, [](const auto& failed) { return failed.load(); });
      }));
    }
    parallel_for(count, options_.jobs, [&](std::size_t index) {
      if (judges[index].is_settled()) return;
      run_stage(judges[index], first + index);
      has_failed[index] = judges[index].result.failure.has_value();
    });
    std::size_t done = 0;
    while (done < count && !judge.result.failure) judge.take_over(std::move(judges[done++]));
    return first + done;
  }

  const Tester& tester_;
  const Plan& plan_;
  const SearchOptions& options_;
  std::span<const Stage> stages_;
};

}  // namespace

SearchResult search_for_failure(const Tester& tester, const Plan& plan,
                                const SearchOptions& options) {
  return StagedSearch(tester, plan, options).run();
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
