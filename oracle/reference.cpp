#include "oracle/reference.h"

#include "base/errors.h"
#include "base/interrupt.h"
#include "oracle/agreement.h"
#include "oracle/geometry.h"
#include "oracle/text/printer.h"
#include "oracle/witness.h"
#include "solvers/registry.h"

namespace tempter {
namespace {

/// About a second of bitboard's search, which on a few 8x8 mazes would take minutes.
constexpr std::uint64_t kWorkPastLegalSizes = 10'000'000;

/// About the time that frontier needs for the maze, so that giving up at most doubles the cost.
std::uint64_t search_allowance(const Maze& maze) { return maze.cells() <= 36 ? 400 : 10'000; }

}  // namespace

bool Reference::solve(const Maze& maze, WorkBudget& budget) {
  WorkBudget allowance(search_allowance(maze));
  Answer outcome = search_->solve(maze, allowance, path_);
  budget.spend(allowance.spent());
  if (outcome == Answer::Unknown) outcome = frontier_.solve(maze, budget, path_);
  return outcome == Answer::Yes;
}

Answer Reference::settle_within(const Maze& maze, std::uint64_t search_work) {
  WorkBudget unlimited;
  const bool listed = has_length(lengths(maze), maze.steps());
  // A checked path settles a YES whoever found it, so only a NO has to wait for the search.
  WorkBudget budget(listed ? search_allowance(maze) : search_work, throw_if_interrupted);
  Answer searched = search_->solve(maze, budget, path_);
  if (listed && searched == Answer::Unknown) searched = frontier_.solve(maze, unlimited, path_);

  Agreement agreement;
  if (!listed) agreement.add_no();
  if (searched == Answer::No) agreement.add_no();
  if (searched == Answer::Yes && !flaw_in_witness(maze, path_)) agreement.add_checked_path();
  if (searched != Answer::Unknown && agreement.answer() != answer_of(listed)) {
    throw HarnessError("Tempter's own solvers disagree on {}; please report it", one_line(maze));
  }
  return agreement.answer();
}

Answer Reference::settle(const Maze& maze) {
  return settle_within(maze, is_legal(maze) ? WorkBudget::kUnlimited : kWorkPastLegalSizes);
}

bool Reference::confirmed(const Maze& maze) {
  return settle_within(maze, WorkBudget::kUnlimited) == Answer::Yes;
}

LengthSet Reference::lengths(const Maze& maze) {
  WorkBudget unlimited;
  return frontier_.all_lengths(maze, unlimited).value_or(0);
}

std::uint64_t Reference::count_paths(const Maze& maze) {
  return maze.steps() < limits::kMaxCells ? frontier_.count_paths(maze)[maze.steps()] : 0;
}

ReasonForNo Reference::reason_for_no(const Maze& maze) {
  using Kind = ReasonForNo::Kind;
  const LengthSet possible = lengths(maze);
  if (possible == 0) return {Kind::DoorCutOff, possible};
  if (!has_right_parity(maze)) return {Kind::Parity, possible};
  return {maze.steps() >= maze.open_cells() ? Kind::TooFewCells : Kind::OtherLengthsOnly, possible};
}

Reference& reference() {
  static thread_local Reference instance;
  return instance;
}

}  // namespace tempter
