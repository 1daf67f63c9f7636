#include "judge/maze/cases.h"

#include <algorithm>

#include "oracle/reference.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {

Case case_of(const Maze& maze) {
  Case text;
  append_case(text, maze);
  return text;
}

Input input_of(std::span<const Maze> mazes) {
  Input cases(mazes.size());
  std::ranges::transform(mazes, cases.begin(), case_of);
  return cases;
}

Maze maze_in(const Case& text) { return parse_cases(text).at(0); }

Cases mazes_in(std::span<const Case> cases) {
  Cases mazes(cases.size());
  std::ranges::transform(cases, mazes.begin(), maze_in);
  return mazes;
}

std::vector<bool> confirmed_answers(std::span<const Maze> mazes) {
  std::vector<bool> answers;
  for (const Maze& maze : mazes) answers.push_back(reference().confirmed(maze));
  return answers;
}

}  // namespace tempter
