#include "judge/maze/evidence.h"

#include "judge/maze/cases.h"
#include "judge/maze/output_check.h"
#include "oracle/reference.h"

namespace tempter {

std::optional<Path> checked_path(const Maze& maze) {
  if (!reference().confirmed(maze)) return std::nullopt;
  return reference().path();
}

MazeEvidence maze_evidence(const Failure& failure) {
  MazeEvidence evidence{mazes_in(failure.test.cases)};
  const std::vector<std::size_t>& wrong = failure.trial.comparison.wrong_cases;
  evidence.index = wrong.empty() ? evidence.cases.size() - 1 : wrong[0];
  evidence.path = checked_path(evidence.maze());
  if (!evidence.path) evidence.why_not = reference().reason_for_no(evidence.maze());

  const std::string& output = failure.trial.run.output;
  const std::vector<bool> given = answers_in(output);
  evidence.prints_only_answers = compare_output(output, given).flaw == OutputFlaw::None &&
                                 given.size() <= evidence.cases.size();
  if (evidence.index < given.size()) evidence.given = given[evidence.index];
  return evidence;
}

bool has_shorter_path(const Maze& maze) {
  for (int steps = 1; steps < maze.steps(); ++steps) {
    if (reference().solve(maze.with_steps(steps))) return true;
  }
  return false;
}

}  // namespace tempter
