// Why a program fails, read from its own walk through the maze.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/explain/evidence.h"
#include "judge/maze/roles/roles.h"
#include "judge/run/verdict.h"

namespace tempter {

enum class WalkFault : std::uint8_t {
  // It says NO. `walk` is the beginning of a winning path, and `next` would go on with it.
  CutBeforeSearch,
  CutInSearch,
  BoundsTooTight,
  FreeCellRefused,
  /// `cell` still holds what the search wrote there on another branch.
  MarkLeftBehind,
  /// The search has written over `cell`, which it stands on, before it tests that cell.
  CellOverwritten,
  MoveNeverTried,
  ReturnsAfterFirstMove,
  DoorNotRecognised,
  ResultLost,
  /// None of those could be confirmed.
  TurnedBack,

  // It says YES, or never ends. `walk` is its walk up to the step that breaks a rule.
  OntoStartAgain,
  OntoOwnCell,
  OffTheGrid,
  ThroughWall,
  ThroughDoor,
  NotAStep,
  WrongTime,
  NotAtDoor,

  /// `values` has the variable, and `value_alone` what it is without the earlier cases.
  StateLeftOver,

  // It is too slow.
  NoParityCut,
  DeadParityCut,
  NoCountCut,
  NoDepthCut,
  GoesOnAfterSuccess,

  BreadthFirst,

  // It makes no proper move at all. `values` has the element that shows it.
  LineEndAsCell,
  StartRefused,
};

/// What is wrong with the first of the lines, where the fault alone does not say.
enum class LineFlaw : std::uint8_t {
  None,
  /// A test that should have stopped the step lets it through.
  TestPasses,
  /// There is no such test. The line is where it belongs.
  TestMissing,
  NeverMarked,
  /// It would mark the cell, but a test keeps it from running.
  MarkSkipped,
  /// It marks the cell, and nothing takes a mark back. The second line is the call after which that
  /// belongs.
  NeverUnmarked,
  /// It writes to another element than it should, or another value.
  WrongWrite,
  /// It takes away a wall or a mark that is still needed.
  Erases,
  /// It starts the count of steps at another number than the test at the door expects.
  CountStartsWrong,
  /// It resets the variable, but not for this case or not for this element.
  ResetMisses,
  /// `write_line` marks the start before the search, which then finds it marked.
  MarkedTooEarly,
};

struct NamedValue {
  /// As the program would write it: "step", "grid[0][2]".
  std::string name;
  std::int64_t value = 0;
  bool is_character = false;
};

struct WalkEvidence {
  WalkFault fault = WalkFault::TurnedBack;
  LineFlaw flaw = LineFlaw::None;
  /// If not, the walk is true, but the lines only show where it was seen to go wrong, and the fault
  /// may be elsewhere. Such lines must not be reported as the cause.
  bool is_cause = false;
  /// It is a fault, but the answer to this maze is wrong for another reason.
  bool is_other_fault = false;
  /// Likeliest first.
  std::vector<int> lines;

  Maze maze;
  /// From S, or from D if the program searches that way. It may leave the grid.
  std::vector<Cell> walk;
  bool from_door = false;
  std::optional<Cell> next;
  std::optional<Cell> cell;
  int write_line = 0;
  /// The line of the test that turned the walk back, and what that test read.
  int test_line = 0;
  std::vector<NamedValue> values;
  std::optional<NamedValue> value_alone;
  /// The function that searches. Empty for a program that has none.
  std::string function;
  /// The maze is answered rightly when it is the only one.
  bool needs_earlier_cases = false;
  bool never_ends = false;
};

Evidence evidence_of(const WalkEvidence& walk);

/// `mazes` is the input on which `program` earned `verdict`. Nothing if the walk shows no reason,
/// or if the traced copy does not fail in the same way.
std::optional<WalkEvidence> walk_evidence(const Program& program, const Tracer& tracer,
                                          const Roles& roles, const Cases& mazes, Verdict verdict);

}  // namespace tempter
