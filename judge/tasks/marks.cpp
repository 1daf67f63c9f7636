#include "judge/tasks/marks.h"

#include <algorithm>
#include <cstdint>
#include <map>

namespace tempter {
namespace {

constexpr std::uint64_t kMarkingSeed = 1010;
/// Few files, as Java starts slowly, and short ones, so that a crash or a flag that stays set costs
/// only a part of the marks.
constexpr std::size_t kMarkingFiles = 20;
constexpr std::size_t kCasesInAMarkingFile = 5;
/// A program that hangs would otherwise take the time limit for every file.
constexpr int kMostMarkingTimeouts = 3;

Input balanced_cases(const Problem& problem) {
  Random random(kMarkingSeed);
  Input drawn = problem.fresh_cases(random);
  random.shuffle(drawn);
  std::map<std::string, Input> by_answer;
  for (Case& one : drawn) by_answer[problem.answer(one)].push_back(std::move(one));
  Input cases;
  for (auto& [answer, alike] : by_answer) {
    alike.resize(std::min(alike.size(), kMarkingFiles * kCasesInAMarkingFile / by_answer.size()));
    cases.insert(cases.end(), alike.begin(), alike.end());
  }
  random.shuffle(cases);
  return cases;
}

std::size_t right_answers(const Test& test, const Trial& trial) {
  if (has_right_answers(trial.verdict)) return test.cases.size();
  const std::size_t answered = std::min(trial.comparison.answers, test.cases.size());
  const auto wrong = std::ranges::count_if(trial.comparison.wrong_cases,
                                           [&](std::size_t index) { return index < answered; });
  return answered - static_cast<std::size_t>(wrong);
}

}  // namespace

std::vector<Test> marking_files(const Plan& plan) {
  const Problem& problem = plan.problem();
  std::vector<Test> files;
  if (problem.has_one_case_to_a_file()) {
    if (problem.stages().empty()) return files;
    for (const std::size_t index : plan.spread(0, kMarkingFiles))
      files.push_back(plan.file(0, index, 1));
    return files;
  }
  const Input cases = balanced_cases(problem);
  for (std::span<const Case> rest = cases; !rest.empty();) {
    const std::span<const Case> part = rest.first(std::min(rest.size(), kCasesInAMarkingFile));
    files.push_back(problem.test_of({part.begin(), part.end()}));
    rest = rest.subspan(part.size());
  }
  return files;
}

std::optional<double> share_right(const Tester& tester, const std::vector<Test>& files) {
  const bool is_all_or_nothing = tester.problem().has_one_case_to_a_file();
  std::size_t right = 0;
  std::size_t cases = 0;
  int timeouts_in_a_row = 0;
  for (const Test& test : files) {
    cases += test.cases.size();
    if (timeouts_in_a_row == kMostMarkingTimeouts) continue;
    const Trial trial = tester.run(test, tester.allowance().time_limit);
    timeouts_in_a_row = trial.verdict == Verdict::TLE ? timeouts_in_a_row + 1 : 0;
    if (trial.is_void) {
      cases -= test.cases.size();
    } else if (!is_all_or_nothing || has_right_answers(trial.verdict)) {
      right += right_answers(test, trial);
    }
  }
  if (cases == 0) return std::nullopt;
  return static_cast<double>(right) / static_cast<double>(cases);
}

}  // namespace tempter
