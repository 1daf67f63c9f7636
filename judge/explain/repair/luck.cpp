#include "judge/explain/repair/luck.h"

#include <algorithm>
#include <set>

#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

/// Each answer is a number or the like, which luck seldom hits.
constexpr std::size_t kDifferentAnswers = 3;
/// Enough even if every answer is one of two.
constexpr std::size_t kManyCases = 10;

/// Other evidence points to it, or it is taken from the right output.
bool has_other_grounds(const Edit& edit) {
  return edit.is_confirmed || edit.may_add_the_return || edit.kind == EditKind::OutputText ||
         edit.source == kOutputTextEdits;
}

}  // namespace

bool has_only_given_tests(const Problem& problem) {
  return std::ranges::all_of(problem.stages(),
                             [](const Stage& stage) { return stage.kind == StageKind::Given; });
}

bool may_pass_by_luck(const Problem& problem, const CandidateTests& tests,
                      const std::vector<Edit>& edits, const EditSet& chosen) {
  if (!has_only_given_tests(problem)) return false;
  const Input cases = tests.broad_cases();
  const std::size_t given = std::set(cases.begin(), cases.end()).size();
  const std::size_t needed = std::clamp<std::size_t>((given + 1) / 2, 2, kDifferentAnswers);
  const std::vector<bool> with_all = tests.grade_broadly(chosen).right;
  return std::ranges::any_of(chosen, [&](std::size_t edit) {
    if (has_other_grounds(edits[edit])) return false;
    EditSet others = chosen;
    std::erase(others, edit);
    const std::vector<bool> without = tests.grade_broadly(others).right;
    std::set<Case> mended;
    std::set<std::string> answers;
    for (std::size_t at = 0; at < cases.size(); ++at) {
      if (with_all[at] && !without[at] && mended.insert(cases[at]).second)
        answers.insert(problem.answer(cases[at]));
    }
    return answers.size() < needed && mended.size() < kManyCases;
  });
}

}  // namespace tempter
