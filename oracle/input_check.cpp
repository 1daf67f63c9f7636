#include "oracle/input_check.h"

#include "base/interrupt.h"
#include "oracle/relations.h"

namespace tempter {
namespace {

/// Sweeps rely on all_lengths, so it is fuzzed on the sizes that they reach.
constexpr int kSweptCells = 20;

}  // namespace

std::optional<Mismatch> InputChecker::check(
    std::span<const Maze> cases, const std::function<void(const CheckedCase&)>& observe) {
  const std::unique_ptr<ClassicSearch> program = options_.fault ? options_.fault->make() : nullptr;
  for (const Maze& maze : cases) {
    throw_if_interrupted();
    const CrossCheck& cross_check = checker_.check(maze);
    std::optional<Mismatch> mismatch = cross_check.mismatch;
    if (!mismatch) mismatch = check_relations(maze, cross_check);
    std::optional<Answer> reply;
    if (program) {
      reply = checker_.ask_fault(*program, maze, options_.hazards);
      const std::optional<Mistake> mistake = mistake_in(*reply, cross_check.truth);
      if (mistake && !mismatch) mismatch = {options_.fault->name, Tally::kFaultSlot, *mistake};
    }
    if (observe) observe({maze, cross_check, reply});
    if (mismatch) return mismatch;
  }
  return std::nullopt;
}

std::optional<Mismatch> InputChecker::check_relations(const Maze& maze,
                                                      const CrossCheck& cross_check) {
  if (cross_check.truth == Answer::Unknown) return std::nullopt;
  const bool yes = cross_check.truth == Answer::Yes;
  const std::vector<Relative> relatives = relatives_of(maze, yes, cross_check.witness);
  // Drawn from the maze itself, so that a rerun tries the same relations.
  const std::uint64_t draw =
      (maze.walls() + 3 * Maze::bit(maze.start()) + 5 * Maze::bit(maze.door()) + maze.steps()) %
      1'000'003;
  std::optional<Mismatch> mismatch;
  for (std::size_t slot = 0; slot < checker_.entries().size() && !mismatch; ++slot) {
    if (cross_check.answers[slot] == Answer::Unknown) continue;
    std::span<const Relative> chosen = relatives;
    if (!options_.all_relations) chosen = chosen.subspan((draw + 7 * slot) % chosen.size(), 1);
    checker_.tally().running = static_cast<int>(slot);
    const SolverEntry& entry = checker_.entries()[slot];
    std::optional<Mistake> mistake;
    if (options_.all_relations || maze.cells() <= kSweptCells)
      mistake = check_all_lengths(checker_.solver(slot), entry, yes, maze);
    for (std::size_t index = 0; index < chosen.size() && !mistake; ++index)
      mistake = check_relation(checker_.solver(slot), entry, yes, chosen[index]);
    if (mistake) mismatch = {entry.name, slot, *mistake};
  }
  checker_.tally().running = -1;
  return mismatch;
}

std::optional<std::size_t> first_failure(const Fault& fault, std::span<const Maze> cases,
                                         const std::vector<bool>& answers,
                                         std::uint64_t budget_per_case) {
  const std::unique_ptr<ClassicSearch> program = fault.make();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    throw_if_interrupted();
    WorkBudget budget(budget_per_case);
    const Answer reply = program->answer(cases[index], budget);
    if (mistake_in(reply, answer_of(answers[index]))) return index;
  }
  return std::nullopt;
}

}  // namespace tempter
