#include "judge/search/search.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "judge/search/file_judge.h"

namespace tempter {
namespace {

constexpr std::size_t kStagesBeforePromising = 2;

class StagedSearch {
 public:
  StagedSearch(const Tester& tester, const Plan& plan, const SearchOptions& options)
      : tester_(tester), plan_(plan), options_(options), stages_(plan.problem().stages()) {}

  SearchResult run() {
    FileJudge judge(tester_, options_.gives_up_early);
    std::size_t next = 0;
    while (next < stages_.size() && !judge.is_settled()) {
      const bool is_promising = next == kStagesBeforePromising && !judge.result.failure;
      if (is_promising) {
        if (options_.on_promising) options_.on_promising();
        begin_reading();
        share_a_process_from(next);
      }
      if (is_promising && options_.jobs > 1 && plan_.problem().has_independent_stages()) {
        next = run_stages_together(judge, next);
      } else {
        run_stage(judge, next++);
      }
    }
    if (judge.result.may_hide_worse() && !judge.is_settled()) {
      for (const Input& suspect : hints().suspects) {
        judge.result.keep_if_worse(judge_input(tester_, suspect));
      }
    }
    return std::move(judge.result);
  }

 private:
  void begin_reading() {
    if (hints_.valid()) return;
    hints_ = in_background(options_.jobs, [this] {
      return options_.read_source ? options_.read_source() : SourceHints();
    });
  }

  const SourceHints& hints() {
    begin_reading();
    return hints_.get();
  }

  std::size_t cases_to_run(std::size_t index) const {
    return tester_.allowance().starts_slowly ? stages_[index].cases_if_slow_to_start : SIZE_MAX;
  }

  /// One process for the files of all quick stages warms up only once. The tester keeps its runs.
  void share_a_process_from(std::size_t first_stage) const {
    if (!tester_.can_share_a_process()) return;
    std::vector<Test> files;
    for (std::size_t index = first_stage; index < stages_.size(); ++index) {
      const Stage& stage = stages_[index];
      if (stage.kind != StageKind::Quick && stage.kind != StageKind::Screened) continue;
      const std::size_t total = std::min(cases_to_run(index), plan_.cases(index).size());
      for (std::size_t first = 0; first < total; first += stage.cases_per_file) {
        files.push_back(plan_.file(index, first, std::min(stage.cases_per_file, total - first)));
      }
    }
    tester_.passes_together(files, tester_.ample_seconds());
  }

  void run_stage(FileJudge& judge, std::size_t index) {
    const Stage& stage = stages_[index];
    const std::size_t most = cases_to_run(index);
    if (most == 0 || (stage.is_extra && !has_right_answers(judge.result.verdict()))) return;
    if (stage.is_extra && stage.kind == StageKind::Shortcuts && hints().are_shortcuts_proved)
      return;
    const auto cut = [&](std::size_t first, std::size_t count) {
      return plan_.file(index, first, count);
    };
    const std::size_t total = std::min(most, plan_.cases(index).size());
    if (stage.kind == StageKind::Timing) {
      judge.run_timing_file(plan_.file(index));
    } else if (stage.kind == StageKind::Repeated) {
      judge.run_repeatedly(stage, total, cut);
    } else {
      const std::size_t skipped =
          judge.run_cases(stage, total, cut, stage.kind != StageKind::Given);
      if (skipped > 0 && !judge.is_settled() && !stage.is_extra) {
        judge.result.not_run.push_back({stage.name, skipped, total});
      }
    }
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
  std::shared_future<SourceHints> hints_;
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
