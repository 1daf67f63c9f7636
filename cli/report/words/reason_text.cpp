#include "cli/report/words/reason_text.h"

#include <fmt/ranges.h>

#include <vector>

#include "base/encoding.h"

namespace tempter {

std::string reason_text(const Maze& maze, const ReasonForNo& reason) {
  switch (reason.kind) {
    case ReasonForNo::Kind::DoorCutOff:
      return "unreachable: walls cut the door off from the start";
    case ReasonForNo::Kind::Parity:
      return fmt::format("parity: every walk to the door takes an {} number of steps",
                         maze.steps() % 2 == 0 ? "odd" : "even");
    case ReasonForNo::Kind::TooFewCells:
      return fmt::format("too few cells: {} need {} open cells, and there are {}",
                         counted(maze.steps(), "step"), maze.steps() + 1, maze.open_cells());
    case ReasonForNo::Kind::OtherLengthsOnly:
      break;
  }
  std::vector<int> listed;
  for (int steps = 1; steps < maze.open_cells(); ++steps) {
    if (has_length(reason.possible_lengths, steps)) listed.push_back(steps);
  }
  return fmt::format("the possible lengths are {}, not {}", fmt::join(listed, ", "), maze.steps());
}

}  // namespace tempter
