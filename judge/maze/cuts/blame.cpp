// Whether a cut that is known to be wrong accounts for one particular wrong answer.
#include <algorithm>

#include "judge/maze/cuts/cuts.h"
#include "oracle/geometry.h"
#include "oracle/prove/screening.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

/// A failing case has been shrunk, so this is seldom reached. It takes about a tenth of a second.
constexpr std::uint64_t kMostStatesForBlame = 500'000;

class SparedPathSearch {
 public:
  SparedPathSearch(const Rule& rule, const Maze& maze) : rule_(rule), maze_(maze), states_(maze) {}

  bool is_cut(Cell cell, int step) const {
    return step <= last_tested_step(rule_, maze_.steps()) &&
           !evaluate(rule_, box_of(maze_, cell, step)).value.has_zero();
  }

  /// Also true if the search runs out of work.
  bool may_win_from(Cell cell, int step, std::uint64_t blocked) {
    const std::uint64_t usable = states_.cells_at(maze_.steps(), step) & ~blocked;
    if (!contains(maze_, cell) || (usable & Maze::bit(cell)) == 0 || is_cut(cell, step))
      return false;
    if (step == maze_.steps() || !budget_.spend()) return true;
    return std::ranges::any_of(neighbours(cell), [&](Cell next) {
      return may_win_from(next, step + 1, blocked | Maze::bit(cell));
    });
  }

 private:
  const Rule& rule_;
  Maze maze_;
  WinningStates states_;
  WorkBudget budget_{kMostStatesForBlame};
};

}  // namespace

void blame_cuts(CutReport& report, const Maze& failing) {
  const Maze maze =
      report.searches_from_door ? failing.with_ends(failing.door(), failing.start()) : failing;
  if (!is_legal(maze) || !reference().confirmed(maze)) return;
  const Path path = reference().path();
  for (Cut& cut : report.cuts) {
    if (!cut.is_confirmed_wrong()) continue;
    Rule rule = parse_rule(cut.rule);
    rule.before_door_test = cut.place == CutPlace::BeforeDoorTest;
    SparedPathSearch search(rule, maze);
    if (search.may_win_from(maze.start(), 0, maze.walls())) continue;
    int step = 0;
    while (step < maze.steps() && !search.is_cut(path[step], step)) ++step;
    cut.in_failing_case = {maze, path, step, describe_values(rule, box_of(maze, path[step], step)),
                           true};
  }
}

Evidence evidence_of(const CutReport& report, std::size_t index) {
  const Cut& cut = report.cuts.at(index);
  Evidence evidence{"unsound-cut",
                    {cut.line},
                    cut.in_failing_case ? Strength::Contributes : Strength::OtherFault,
                    {{"rule", cut.rule},
                     {"formula_lines", cut.formula_lines},
                     {"is_before_search", cut.place == CutPlace::BeforeSearch},
                     {"is_after_door_test", cut.place != CutPlace::BeforeSearch &&
                                                cut.place != CutPlace::BeforeDoorTest}}};
  evidence.lines.insert(evidence.lines.end(), cut.formula_lines.begin(), cut.formula_lines.end());
  if (cut.in_failing_case) {
    evidence.values["holds_with"] = cut.in_failing_case->values;
  } else {
    evidence.values["example_of_cut"] = index;
  }
  return evidence;
}

}  // namespace tempter
