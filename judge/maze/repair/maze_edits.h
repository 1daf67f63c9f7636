// The edits that take knowledge of the maze. Each is written with the program's own names.
#pragma once

#include "judge/maze/repair/maze_names.h"

namespace tempter {

enum class MazeTemplate : std::uint8_t {
  BoundsCheck,
  WallCheck,
  MarkCheck,
  DoorGuard,
  TimeCheck,
  Mark,
  MarkStart,
  Unmark,
  MarkAndUnmark,
  ClearMarks,
  ParityCut,
  DepthCut,
  DistanceCut,
  CountCut,
};

/// `roles` may be empty.
std::vector<Edit> maze_edits(const Outline& outline, const Roles& roles);

// Its parts, one to a file.
void add_mark_edits(EditList& list, const MazeNames& names);
void add_guard_edits(EditList& list, const MazeNames& names);
void add_cut_edits(EditList& list, const MazeNames& names);

/// `shown` is the new code, for a report.
void add_template(EditList& list, MazeTemplate pattern, double cost, std::vector<Change> changes,
                  std::string shown);

/// The statement that gives up at `place`: `continue`, or a `return` that reports no path.
std::string giving_up_at(const EditList& list, const Node& place);

/// The statement of the search's own body that makes the first move, or null.
const Node* first_moving_statement(const MazeNames& names);

}  // namespace tempter
