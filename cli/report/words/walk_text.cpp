#include "cli/report/words/walk_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/scan.h"
#include "cli/report/walk_drawing.h"

namespace tempter {
namespace {

/// In these, {line} is the first line and {test} that of the test, {steps} the length of the walk,
/// {here} its last cell, {next} the cell that wins, {cell} the cell that line {written} spoils,
/// {goal} the letter that it looks for, and {name} the first of the values. What follows
/// a bar says how to repair the fault.
struct WalkWords {
  WalkFault fault;
  std::string_view kind;
  std::string_view headline;
  std::string_view story;
};

// clang-format off
constexpr std::array<WalkWords, 28> kWalkWords{{
    {WalkFault::CutBeforeSearch, "cut-too-eager", "line {line} gives up on a maze that has a path",
     "The test on line {test} keeps the search from starting. With that test reversed, the program finds a path."},
    {WalkFault::CutInSearch, "cut-too-eager", "line {line} cuts off a path that wins",
     "{after} search stands at {here}, and can still win. The test on line {test} turns it back. With that test reversed, the program finds a path."},
    {WalkFault::BoundsTooTight, "bounds-too-tight", "line {line} takes a cell of the maze to be outside it",
     "{after} search stands at {here}, and can still win. The bounds test on line {test} turns it back. With that test reversed, the program finds a path."},
    {WalkFault::FreeCellRefused, "free-cell-refused", "line {line} refuses a cell that may be entered",
     "{after} search stands at {here}, and can still win. The test on line {test} turns it back. With that test reversed, the program finds a path."},
    {WalkFault::MarkLeftBehind, "mark-left-behind", "a cell that was tried stays closed to later paths",
     "{after} search stands at {here}, and can still win through {cell}. Line {written} wrote to that cell on an earlier try, and it was not put back as it was. So the test on line {test} turns the search back."},
    {WalkFault::CellOverwritten, "cell-overwritten", "line {line} writes over a cell before it is tested",
     "{after} search stands at {here}, on a winning path. Line {line} has already changed that cell when line {test} tests it."},
    {WalkFault::MoveNeverTried, "move-never-tried", "line {line} leaves out one of the four moves",
     "{after} search stands at {here}. The move to {next} wins, and is never tried."},
    {WalkFault::ReturnsAfterFirstMove, "gives-up-early", "line {line} gives up after the first move that fails",
     "{after} search stands at {here}. It tries one move, and never the move to {next}, which wins."},
    {WalkFault::DoorNotRecognised, "door-not-recognised", "line {line} does not accept a path that wins",
     "The search reaches {goal} after exactly {steps}, but the test on line {test} does not take that for success. With that test reversed, the program says YES."},
    {WalkFault::ResultLost, "result-lost", "line {line} loses a path that was found",
     "The search reaches {goal} after exactly {steps}, and line {test} reports that. Line {line} then throws the result away."},
    {WalkFault::TurnedBack, "turned-back", "its search turns back from a path that wins",
     "{after} search stands at {here}, and can still win. The test on line {test} turns it back. That is only where the walk stops: the fault may be in what the test reads."},
    {WalkFault::OntoStartAgain, "start-entered-again", "its walk steps onto the cell where it began",
     "Step {last} goes back to {here}, where the walk began."},
    {WalkFault::OntoOwnCell, "cell-entered-again", "its walk enters a cell twice",
     "Step {last} goes back to {here}, where the walk has already been."},
    {WalkFault::OffTheGrid, "off-the-grid", "its walk leaves the maze",
     "Step {last} goes to {here}, which is outside the maze."},
    {WalkFault::ThroughWall, "through-wall", "its walk goes into a wall",
     "Step {last} goes to {here}, which is a wall."},
    {WalkFault::ThroughDoor, "through-door", "its walk goes on past {goal}",
     "Step {last} leaves {goal} again. A path must end when it first gets there."},
    {WalkFault::NotAStep, "not-a-step", "its walk makes a move that is not allowed",
     "Step {last} goes to {here}, which is not beside the cell before it."},
    {WalkFault::WrongTime, "wrong-time", "it accepts a walk of {steps} when T is {time}",
     "The walk reaches {goal} after {steps}, and the program takes that for success."},
    {WalkFault::NotAtDoor, "not-at-door", "it accepts a walk that does not end at {goal}",
     "The walk ends at {here} after {steps}, and the program takes that for success."},
    {WalkFault::StateLeftOver, "state-left-over", "{variable} is not reset between cases",
     "Line {test} reads what an earlier case left in {name}. With the values that it has when this case comes first, the answer is right."},
    {WalkFault::NoParityCut, "no-parity-cut", "it has no parity cut",
     "Every path from S to D has an even length, or every one has an odd length, like the distance between them. When T is of the other kind, the answer is NO at once. {function} tries every walk instead, and such mazes take the time.|Test for this before line {line}."},
    {WalkFault::DeadParityCut, "dead-parity-cut", "the parity cut on line {line} does not cut",
     "When T and the distance from S to D are not both even or both odd, the answer is NO at once. Line {line} looks like the test for that, but {function} still searches such a maze, and such mazes take the time."},
    {WalkFault::NoCountCut, "no-count-cut", "it searches mazes that have too few cells",
     "A walk of T steps needs T + 1 cells that are not walls. {function} also searches mazes with fewer, and such mazes take the time.|Test for this before line {line}."},
    {WalkFault::NoDepthCut, "no-depth-cut", "its search goes on after T steps",
     "{function} spends most of its calls on walks that are already longer than T.|It should return when no steps are left."},
    {WalkFault::GoesOnAfterSuccess, "goes-on-after-success", "its search goes on after it has found a path",
     "Line {test} notes that a path was found, but {function} then tries the other walks too. Mazes that have a path take the time."},
    {WalkFault::BreadthFirst, "breadth-first", "a breadth-first search cannot solve this problem",
     "{function} reaches the cells in the order of their distance, and line {test} marks each of them for good. That finds the shortest path. But a path of exactly T steps may need a longer way to a cell, so no small change can help.|Use a depth-first search that takes a mark back when it leaves the cell."},
    {WalkFault::LineEndAsCell, "line-end-as-cell", "line {line} reads a line end as a cell of the maze",
     "Line {line} reads one character for each cell, and a line end is a character too. So the maze that the program searches is not the one in the input.|Skip the line ends when you read."},
    {WalkFault::StartRefused, "start-refused", "line {line} refuses the cell where the search starts",
     "{function} is called for S, and the test on line {test} turns it back at once because of what that cell holds. So it never makes a move."},
}};
// clang-format on

std::string_view flaw_sentence(const WalkEvidence& evidence) {
  const bool is_timing = evidence.fault == WalkFault::WrongTime;
  const bool is_ending = is_timing || evidence.fault == WalkFault::NotAtDoor;
  switch (evidence.flaw) {
    case LineFlaw::TestPasses:
      return is_ending ? "The test on line {line} accepts it."
                       : "The test on line {line} lets that step through.";
    case LineFlaw::TestMissing:
      if (evidence.fault == WalkFault::ThroughDoor)
        return "After the test on line {line}, nothing ends the walk there.";
      if (!is_ending) return "No test stops that step in time.|One is needed at line {line}.";
      return is_timing ? "Line {line} does not ask how many steps were made."
                       : "Line {line} does not ask where the walk is.";
    case LineFlaw::NeverMarked:
      return "That cell was never marked as visited.|It needs a mark before the call on line "
             "{line}.";
    case LineFlaw::MarkSkipped:
      return "That cell was never marked as visited. Line {line} would mark it, but the test on "
             "line {second} keeps that from running.";
    case LineFlaw::NeverUnmarked:
      return "|The mark must be taken back after the call on line {second}.";
    case LineFlaw::WrongWrite:
      if (evidence.fault == WalkFault::MarkLeftBehind)
        return "Line {line} frees another cell in its place.";

      return "That cell was never marked as visited: line {line} writes to another cell, or writes "
             "another value.";
    case LineFlaw::Erases:
      return "Line {line} had made that cell look free.";
    case LineFlaw::CountStartsWrong:
      return "The count of steps starts on line {line} with a value that the test at the door does "
             "not expect.";
    case LineFlaw::MarkedTooEarly:
      return "Line {written} has marked that cell before the search begins.";
    case LineFlaw::ResetMisses:
      return "Line {line} is there to reset it, but has not done so by then.";
    default:
      return evidence.fault == WalkFault::StateLeftOver ? "|Reset it at the beginning of each case."
                                                        : "";
  }
}

/// From 1, as a person counts. A program's own numbers are among the values.
std::string place_words(const Maze& maze, Cell cell) {
  if (cell == maze.start()) return "S";
  if (cell == maze.door()) return "D";
  if (cell.row < 0) return "the row above the first";
  if (cell.col < 0) return "the column before the first";
  return fmt::format("row {}, column {}", cell.row + 1, cell.col + 1);
}

std::string value_words(const NamedValue& named) {
  if (named.is_character && named.value == '\n') return R"('\n')";
  const bool is_symbol = named.is_character && named.value > ' ' && named.value <= '~';
  return is_symbol ? fmt::format("'{}'", static_cast<char>(named.value))
                   : std::to_string(named.value);
}

std::string values_sentence(const WalkEvidence& evidence) {
  const std::vector<NamedValue>& values = evidence.values;
  if (evidence.value_alone) {
    return fmt::format("Here {} is {}, and alone it is {}.", values.at(0).name,
                       value_words(values.at(0)), value_words(*evidence.value_alone));
  }
  std::string text;
  for (const NamedValue& value : values) {
    text += text.empty() ? "Here " : &value == &values.back() ? " and " : ", ";
    text += fmt::format("{} = {}", value.name, value_words(value));
  }
  return text.empty() ? "" : text + ".";
}

std::string filled(std::string_view pattern, const WalkEvidence& evidence) {
  const Maze& maze = evidence.maze;
  const std::size_t steps = evidence.walk.empty() ? 0 : evidence.walk.size() - 1;
  const std::string name = evidence.values.empty() ? "" : evidence.values[0].name;
  const std::string length = fmt::format("{} step{}", steps, steps == 1 ? "" : "s");
  const bool opens_sentence = pattern.starts_with("{function}");
  return fmt::format(
      fmt::runtime(pattern), fmt::arg("line", evidence.lines.empty() ? 0 : evidence.lines[0]),
      fmt::arg("second",
               evidence.lines.empty() ? 0 : evidence.lines[evidence.lines.size() > 1 ? 1 : 0]),
      fmt::arg("written", evidence.write_line), fmt::arg("test", evidence.test_line),
      fmt::arg("last", steps), fmt::arg("time", maze.steps()), fmt::arg("steps", length),
      fmt::arg("after", steps == 0 ? "The" : "After " + length + " the"),
      fmt::arg("here",
               place_words(maze, evidence.walk.empty() ? maze.start() : evidence.walk.back())),
      fmt::arg("next", place_words(maze, evidence.next.value_or(maze.door()))),
      fmt::arg("cell", place_words(maze, evidence.cell.value_or(maze.door()))),
      fmt::arg("goal", evidence.from_door ? "S" : "D"), fmt::arg("name", name),
      fmt::arg("variable", name.substr(0, name.find('['))),
      fmt::arg("function", !evidence.function.empty() ? evidence.function + "()"
                           : opens_sentence           ? "The search"
                                                      : "the search"));
}

}  // namespace

CauseText walk_text(const WalkEvidence& evidence) {
  const WalkWords& words = *std::ranges::find(kWalkWords, evidence.fault, &WalkWords::fault);
  CauseText text{.kind = std::string(words.kind), .headline = filled(words.headline, evidence)};
  const auto say = [&](std::string sentence, Hints level = Hints::Line) {
    if (!sentence.empty()) text.sentences.emplace_back(std::move(sentence), level);
  };
  const auto fill_and_say = [&](std::string_view pattern) {
    say(filled(take_until(pattern, "|"), evidence));
    say(filled(pattern, evidence), Hints::Fix);
  };
  if (evidence.from_door && !evidence.walk.empty()) say("The program searches from D to S.");
  fill_and_say(words.story);
  if (evidence.is_cause) {
    text.lines = evidence.lines;
    fill_and_say(flaw_sentence(evidence));
  } else if (evidence.fault != WalkFault::TurnedBack) {
    say(filled("Line {line} takes the walk for a path. That is only where the fault shows.",
               evidence));
  }
  say(values_sentence(evidence));
  if (evidence.needs_earlier_cases && evidence.fault == WalkFault::OffTheGrid) {
    say("An earlier case has left something in that place, so this maze alone is answered "
        "rightly.");
  }
  if (evidence.never_ends) say("The search then calls itself without end.");
  if (evidence.walk.size() > 1) {
    say("The drawing numbers the steps of the program's own walk.");
    text.drawing = drawn_walk(evidence.maze, evidence.walk);
  }
  return text;
}

}  // namespace tempter
