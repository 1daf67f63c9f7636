// What a walk shows, as the facts that a report words.
#include <array>

#include "judge/maze/cases.h"
#include "judge/maze/walk/evidence.h"

namespace tempter {
namespace {

/// In the order of WalkFault.
constexpr auto kEvidenceOfWalks = std::to_array<std::string_view>(
    {"cut-too-eager/before",  "cut-too-eager/inside", "bounds-too-tight",
     "free-cell-refused",     "mark-left-behind",     "cell-overwritten",
     "move-never-tried",      "gives-up-early",       "door-not-recognised",
     "result-lost",           "turned-back",          "start-entered-again",
     "cell-entered-again",    "off-the-grid",         "through-wall",
     "through-door",          "not-a-step",           "wrong-time",
     "not-at-door",           "state-left-over",      "no-parity-cut",
     "dead-parity-cut",       "no-count-cut",         "no-depth-cut",
     "goes-on-after-success", "breadth-first",        "line-end-as-cell",
     "start-refused"});
static_assert(kEvidenceOfWalks.size() == static_cast<std::size_t>(WalkFault::StartRefused) + 1);

/// In the order of LineFlaw.
constexpr auto kLineFlaws = std::to_array<std::string_view>(
    {"none", "test-passes", "test-missing", "never-marked", "mark-skipped", "never-unmarked",
     "wrong-write", "erases", "count-starts-wrong", "reset-misses", "marked-too-early"});
static_assert(kLineFlaws.size() == static_cast<std::size_t>(LineFlaw::MarkedTooEarly) + 1);

Json fact_of(const Maze& maze, Cell cell) {
  if (cell == maze.start() || cell == maze.door()) return cell == maze.start() ? "S" : "D";
  return {cell.row, cell.col};
}

/// A character is a text of one letter.
Json fact_of(const NamedValue& named) {
  const bool is_symbol =
      named.is_character && (named.value == '\n' || (named.value > ' ' && named.value <= '~'));
  return is_symbol ? Json(std::string(1, static_cast<char>(named.value))) : Json(named.value);
}

}  // namespace

Evidence evidence_of(const WalkEvidence& walk) {
  const Maze& maze = walk.maze;
  const bool is_cause = walk.is_cause && !walk.lines.empty();
  Evidence evidence{std::string(kEvidenceOfWalks.at(static_cast<std::size_t>(walk.fault))),
                    is_cause ? walk.lines : std::vector<int>(),
                    !is_cause             ? Strength::Remark
                    : walk.is_other_fault ? Strength::OtherFault
                                          : Strength::Traced};
  Json& values = evidence.values = {
      {"line", walk.lines.empty() ? 0 : walk.lines[0]},
      {"written_line", walk.write_line},
      {"test_line", walk.test_line},
      {"steps", walk.walk.empty() ? 0 : walk.walk.size() - 1},
      {"time", maze.steps()},
      {"here", fact_of(maze, walk.walk.empty() ? maze.start() : walk.walk.back())},
      {"next", fact_of(maze, walk.next.value_or(maze.door()))},
      {"cell", fact_of(maze, walk.cell.value_or(maze.door()))},
      {"goal", walk.from_door ? "S" : "D"},
      {"is_from_door", walk.from_door && !walk.walk.empty()},
      {"search", walk.function},
      {"only_shows", !walk.is_cause && walk.fault != WalkFault::TurnedBack},
      {"needs_earlier_cases", walk.needs_earlier_cases},
      {"never_ends", walk.never_ends}};
  if (walk.is_cause) values["flaw"] = kLineFlaws.at(static_cast<std::size_t>(walk.flaw));
  if (!walk.values.empty()) {
    const std::string& name = walk.values[0].name;
    values.update({{"name", name},
                   {"variable", name.substr(0, name.find('['))},
                   {"value", fact_of(walk.values[0])}});
  }
  if (walk.value_alone) values["value_alone"] = fact_of(*walk.value_alone);
  for (const NamedValue& named : walk.value_alone ? std::vector<NamedValue>() : walk.values)
    values["values"].push_back(Json::array({named.name, fact_of(named)}));
  if (walk.walk.size() < 2) return evidence;
  values["maze"] = case_of(maze);
  for (const Cell cell : walk.walk) values["walk"].push_back({cell.row, cell.col});
  return evidence;
}

}  // namespace tempter
