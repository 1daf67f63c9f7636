#include "problems/bone/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "fuzz/generate/fixed_inputs.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// After this many crashes the search for a wrong answer among them ends.
constexpr int kMaxCrashedRuns = 40;
constexpr std::size_t kSplitFactor = 8;
/// A failure that shows in 4% of runs escapes this many once in 3,500 checks.
constexpr int kRepeatedRuns = 200;
constexpr std::size_t kAloneShareForSlowStart = 8;

class Search {
 public:
  Search(const Program& program, const Plan& plan) : program_(program), plan_(plan) {}

  SearchResult run_stages(const std::function<void()>& on_promising) {
    for (int index = 0; index < kSearchStages && !is_settled(); ++index) {
      const auto id = static_cast<StageId>(index);
      if (id == StageId::Alone && !result_.failure) on_promising();
      // The last stages are worth their time only for a program that starts quickly and may pass.
      if (id >= StageId::Repeated && (program_.language().starts_slowly || broke_a_limit())) break;
      if (id == StageId::Timing) {
        run_timing_file();
      } else if (id == StageId::Repeated) {
        run_repeatedly();
      } else {
        run_stage(id);
      }
    }
    return std::move(result_);
  }

 private:
  bool is_settled() const {
    return result_.verdict() == Verdict::WA || crashed_runs_ >= kMaxCrashedRuns;
  }
  bool broke_a_limit() const { return result_.verdict() <= Verdict::TLE; }

  /// The unit of every allowance below. It is smaller for a program that is rejected already.
  double patience() const {
    return std::clamp(program_.time_limit(), 1.0, 3.0) * (broke_a_limit() ? 0.25 : 1);
  }

  void keep(const Stage& stage, std::size_t first, std::size_t count, Trial trial) {
    const bool is_shorter_alike = trial.verdict == result_.verdict() && result_.failure &&
                                  count < result_.failure->cases.size();
    if (trial.verdict >= result_.verdict() && !is_shorter_alike) return;
    if (trial.verdict == Verdict::WA && result_.verdict() <= Verdict::OLE && result_.failure &&
        result_.failure->cases.size() == 1) {
      result_.outranked = std::move(result_.failure);
    }
    const auto cases = std::span(stage.cases()).subspan(first, count);
    result_.failure = {Cases(cases.begin(), cases.end()), std::move(trial)};
  }

  void run_timing_file() {
    const Stage& stage = plan_.stage(StageId::Timing);
    const std::size_t count = stage.cases().size();
    // Three timed runs could not change the verdict of a program that has crashed.
    Trial trial =
        broke_a_limit()
            ? try_input(program_, stage.input(0, count), stage.answers(0, count), patience())
            : try_against_limits(program_, stage.input(0, count), stage.answers(0, count));
    if (!broke_a_limit()) result_.timing_run = trial.run;
    if (trial.run.succeeded()) result_.cases += count;
    if (!broke_a_limit() || trial.verdict < Verdict::MLE) keep(stage, 0, count, std::move(trial));
  }

  /// A stray write does harm only with some layouts of memory, and each process draws a new one.
  void run_repeatedly() {
    const Stage& stage = plan_.stage(StageId::Repeated);
    const std::size_t count = stage.cases().size();
    double spent = 0;
    for (int run = 0; run < kRepeatedRuns && !broke_a_limit() && spent < 2 * patience(); ++run) {
      const Trial trial = run_file(stage, 0, count, false);
      if (run == 0 && trial.run.succeeded()) result_.cases += count;
      spent += trial.run.busy_seconds;
    }
  }

  Trial run_file(const Stage& stage, std::size_t first, std::size_t count, bool hard) {
    const std::string input = stage.input(first, count);
    if (count == 1 && !broke_a_limit() && (!hard || program_.language().timed_on_hard_cases)) {
      Trial trial = try_against_limits(program_, input, stage.answers(first, count));
      keep(stage, first, count, trial);
      return trial;
    }
    const double seconds = patience() * (hard ? 1 : 0.5);
    Trial trial = try_input(program_, input, stage.answers(first, count), seconds);
    if (trial.verdict != Verdict::TLE && trial.verdict != Verdict::MLE) {
      keep(stage, first, count, trial);
    }
    return trial;
  }

  void run_stage(StageId id) {
    const Stage& stage = plan_.stage(id);
    const bool hard = id == StageId::Hard || id == StageId::Census;
    std::size_t total = stage.cases().size();
    if (id == StageId::Alone && program_.language().starts_slowly) total /= kAloneShareForSlowStart;

    std::size_t file_size = cases_per_file(id);
    std::size_t trouble_ends = 0;  // files stay small up to here
    std::size_t answered = 0;
    const bool is_extra = id == StageId::TenCells;
    const double allowed = (is_extra ? 2 : hard ? 8 : 5) * patience();
    double spent = 0;
    for (std::size_t first = 0; first < total && !is_settled() && spent < allowed;) {
      const std::size_t count = std::min(file_size, total - first);
      const Trial trial = run_file(stage, first, count, hard);
      spent += trial.run.busy_seconds;
      if (trial.verdict == Verdict::RE || trial.verdict == Verdict::OLE) ++crashed_runs_;
      const bool hides_a_greedy_case =
          trial.run.peak_bytes > program_.memory_limit() && result_.verdict() > Verdict::MLE;
      if (count > 1 && !is_settled() && (!trial.run.succeeded() || hides_a_greedy_case)) {
        file_size = std::max<std::size_t>(1, count / kSplitFactor);
        trouble_ends = first + count;
        continue;
      }
      if (trial.verdict != Verdict::TLE) answered += count;
      first += count;
      if (first >= trouble_ends && trial.run.busy_seconds < patience() / 8) {
        file_size = std::min(2 * file_size, cases_per_file(id));
      }
    }
    result_.cases += answered;
    if (answered < total && !is_settled() && !is_extra) {
      result_.not_run.push_back(fmt::format("{} of {} {}", with_commas(total - answered),
                                            with_commas(total), stage_name(id)));
    }
  }

  const Program& program_;
  const Plan& plan_;
  SearchResult result_;
  int crashed_runs_ = 0;
};

}  // namespace

SearchResult search_for_failure(const Program& program, const Plan& plan,
                                const std::function<void()>& on_promising) {
  return Search(program, plan).run_stages(on_promising);
}

Failure judge_cases(const Program& program, const Cases& cases) {
  static const Cases timing_file = timing_cases();
  if (cases.size() == 1 || cases == timing_file) {
    return {cases, try_against_limits(program, print_cases(cases), confirmed_answers(cases))};
  }
  Failure outcome{cases, try_cases(program, cases, 3 * std::max(1.0, program.time_limit()))};
  if (outcome.trial.verdict != Verdict::TLE && outcome.trial.verdict != Verdict::MLE)
    return outcome;
  for (const Maze& maze : cases) {
    outcome = judge_cases(program, {maze});
    if (outcome.trial.verdict != Verdict::AC) break;
  }
  return outcome;
}

}  // namespace tempter
