// A program's search of one maze, in cells and walks, and the ways of explaining it.
#pragma once

#include <optional>
#include <vector>

#include "judge/explain/trace/decisions.h"
#include "judge/maze/walk/evidence.h"
#include "judge/maze/walk/watched_case.h"

namespace tempter {

inline constexpr std::size_t kMovesFromACell = 4;

/// The moment at which the search takes its walk for a winning one.
struct Success {
  int visit = 0;
  /// The event of the statement that says so.
  std::size_t at = 0;
  std::vector<Cell> walk;
};

/// The first step of a walk that breaks a rule. `step` is an index into the walk.
struct BrokenRule {
  WalkFault fault = WalkFault::WrongTime;
  std::size_t step = 0;
};

class WalkedCase : public WatchedCase {
 public:
  WalkedCase(const Tracer& tracer, const Roles& roles, WatchedCase watched);
  /// Runs `maze` alone.
  WalkedCase(const Tracer& tracer, const Roles& roles, const Maze& maze,
             const TraceOptions& options);

  const Tracer& tracer() const { return *tracer_; }
  const Roles& roles() const { return *roles_; }
  /// Whether the cell of each visit is known.
  bool has_cells() const { return roles_->search != nullptr && cells_.size() == visits.size(); }
  Cell cell_of(int visit) const { return cells_.at(static_cast<std::size_t>(visit)); }
  /// The cell of an element of the grid or the marks.
  std::optional<Cell> cell_of(const Element& element) const;
  std::vector<Cell> walk_to(int last) const;
  std::vector<int> children_of(int parent) const;
  EventSpan events_of(int index) const;
  /// Where the maze's events end and those of the next round of the case loop begin.
  std::size_t end() const;

  std::optional<Success> success() const;
  /// Nothing for a winning path.
  std::optional<BrokenRule> broken_rule(const std::vector<Cell>& walk) const;
  /// Whether `node` sets the flag, or returns something that may mean success.
  bool may_report_success(const Node& node) const;

  /// With the maze and the other facts that all evidence has.
  WalkEvidence evidence(WalkFault fault, std::vector<Cell> walk) const;

 private:
  std::optional<std::size_t> success_statement() const;
  std::optional<Cell> door_seen_from(int index, std::size_t at) const;

  const Tracer* tracer_;
  const Roles* roles_;
  std::vector<Cell> cells_;
};

/// The conditions of the `if`s around `statement`, innermost first.
std::vector<const Node*> guards_of(const Node& statement);
/// Adds the line of `node` unless it is there already.
void add_line(WalkEvidence& evidence, const Node* node);
/// The slot or element that `event` reads or writes, with its value.
NamedValue named_value(const Roles& roles, const Event& event);

std::optional<WalkEvidence> explain_line_end_as_cell(const WalkedCase& walked);
std::optional<WalkEvidence> explain_refused_start(const WalkedCase& walked);
std::optional<WalkEvidence> explain_false_no(const WalkedCase& walked);
std::optional<WalkEvidence> explain_false_yes(const WalkedCase& walked);
/// For a search that goes deeper than any path can be.
std::optional<WalkEvidence> explain_endless_walk(const WalkedCase& walked);
/// Adds the lines that make the moves of `visit`, if those are not the four that they should be.
bool blame_moves(const WalkedCase& walked, int visit, WalkEvidence& evidence);
std::optional<WalkEvidence> explain_slowness(const Program& program, const Tracer& tracer,
                                             const Roles& roles, const Cases& mazes);
std::optional<WalkEvidence> explain_breadth_first(const Tracer& tracer, const Roles& roles,
                                                  const Maze& maze);

}  // namespace tempter
