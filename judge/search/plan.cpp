#include "judge/search/plan.h"

#include <algorithm>
#include <cassert>

namespace tempter {

std::size_t Plan::size(std::size_t stage) const {
  const Stage& row = problem_.stages()[stage];
  return row.load_case ? row.count_cases() : solved(stage).cases.size();
}

const Plan::SolvedStage& Plan::solved(std::size_t stage) const {
  SolvedStage& solved = stages_[stage];
  std::call_once(solved.made, [&] {
    Random random(seed_, stage + 1);
    solved.cases = problem_.stages()[stage].make_cases(random);
    solved.answers.clear();
    for (const Case& question : solved.cases)
      solved.answers.push_back(problem_.stages()[stage].has_answers ? problem_.answer(question)
                                                                    : "");
  });
  return solved;
}

std::jthread Plan::make_ahead(int jobs) const {
  if (jobs < 2 || !problem_.has_independent_stages()) return {};
  return std::jthread([this](const std::stop_token& token) {
    try {
      for (std::size_t stage = 0; stage < stages_.size() && !token.stop_requested(); ++stage) {
        // These take longest to make, and a program that fails early would wait for them to end.
        const StageKind kind = problem_.stages()[stage].kind;
        if (kind != StageKind::Costly && kind != StageKind::Shortcuts) size(stage);
      }
    } catch (const std::exception&) {
      return;  // whoever needs that stage meets the error again
    }
  });
}

Test Plan::file(std::size_t stage, std::size_t first, std::size_t count) const {
  assert(first <= size(stage));
  if (const auto& load = problem_.stages()[stage].load_case) {
    return problem_.test_of(first < size(stage) ? Input{load(first)} : Input());
  }
  const SolvedStage& all = solved(stage);
  count = std::min(count, all.cases.size() - first);
  if (problem_.has_one_case_to_a_file()) count = std::min<std::size_t>(count, 1);
  const auto cases = std::span(all.cases).subspan(first, count);
  Test test{Input(cases.begin(), cases.end()), problem_.text_of(cases), "",
            problem_.stages()[stage].has_answers};
  for (const std::string& answer : std::span(all.answers).subspan(first, count)) {
    test.expected += answer;
  }
  return test;
}

std::vector<std::size_t> Plan::spread(std::size_t stage, std::size_t most) const {
  std::vector<std::size_t> chosen(std::min(size(stage), most));
  for (std::size_t at = 0; at < chosen.size(); ++at) chosen[at] = at * size(stage) / chosen.size();
  return chosen;
}

Test sample_of(const Problem& problem) { return Plan(problem, 0).file(0); }

bool is_timing_file(const Problem& problem, const Input& cases) {
  return std::ranges::any_of(problem.stages(), [&](const Stage& stage) {
    Random unused(0);
    return stage.kind == StageKind::Timing && stage.make_cases(unused) == cases;
  });
}

}  // namespace tempter
