#include "oracle/examiner.h"

#include "base/interrupt.h"
#include "oracle/relations.h"

namespace tempter {
namespace {

/// Sweeps rely on all_lengths, so it is fuzzed on the sizes that they reach.
constexpr int kSweptCells = 20;

}  // namespace

std::optional<Mismatch> Examiner::examine(std::span<const Maze> cases,
                                          const std::function<void(const Examined&)>& observe) {
  const std::unique_ptr<BlogSearch> program = options_.fault ? options_.fault->make() : nullptr;
  for (const Maze& maze : cases) {
    throw_if_interrupted();
    const Judgement& judgement = checker_.judge(maze);
    std::optional<Mismatch> mismatch = judgement.mismatch;
    if (!mismatch) mismatch = check_relations(maze, judgement);
    std::optional<Answer> reply;
    if (program) {
      reply = checker_.ask_fault(*program, maze, options_.hazards);
      if (!mismatch) mismatch = judge_reply(options_.fault->name, *reply, judgement.truth);
    }
    if (observe) observe({maze, judgement, reply});
    if (mismatch) return mismatch;
  }
  return std::nullopt;
}

std::optional<Mismatch> Examiner::check_relations(const Maze& maze, const Judgement& judgement) {
  if (judgement.truth == Answer::Unknown) return std::nullopt;
  const bool yes = judgement.truth == Answer::Yes;
  const std::vector<Relative> relatives = relatives_of(maze, yes, judgement.witness);
  // Drawn from the maze itself, so that a rerun tries the same relations.
  const std::uint64_t draw =
      (maze.walls() + 3 * Maze::bit(maze.start()) + 5 * Maze::bit(maze.door()) + maze.steps()) %
      1'000'003;
  std::optional<Mismatch> mismatch;
  for (std::size_t slot = 0; slot < checker_.entries().size() && !mismatch; ++slot) {
    if (judgement.outcomes[slot] == Answer::Unknown) continue;
    std::span<const Relative> chosen = relatives;
    if (!options_.all_relations) chosen = chosen.subspan((draw + 7 * slot) % chosen.size(), 1);
    checker_.tally().running = static_cast<int>(slot);
    if (options_.all_relations || maze.cells() <= kSweptCells) {
      mismatch = check_all_lengths(checker_.solver(slot), checker_.entries()[slot], yes, maze);
    }
    for (std::size_t index = 0; index < chosen.size() && !mismatch; ++index) {
      mismatch =
          check_relation(checker_.solver(slot), checker_.entries()[slot], yes, chosen[index]);
    }
  }
  checker_.tally().running = -1;
  return mismatch;
}

std::optional<std::size_t> first_failure(const Fault& fault, std::span<const Maze> cases,
                                         const std::vector<bool>& answers,
                                         std::uint64_t budget_per_case) {
  const std::unique_ptr<BlogSearch> program = fault.make();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    throw_if_interrupted();
    WorkBudget budget(budget_per_case);
    const Answer reply = program->answer(cases[index], budget);
    if (judge_reply(fault.name, reply, answer_of(answers[index]))) return index;
  }
  return std::nullopt;
}

}  // namespace tempter
