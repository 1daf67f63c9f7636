#include "judge/maze/diagnosis.h"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "fuzz/generate/cost.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "judge/maze/output_check.h"
#include "judge/maze/stages.h"
#include "judge/search/plan.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

/// More than the blog-style search needs for any legal maze.
constexpr std::uint64_t kProbeBudget = 200'000'000;
/// Several files, as state that sticks would hide the rest of a single one.
constexpr std::size_t kProbesInAFile = 512;
/// A probe is left out if a fault that the program may have needs more steps for it. So a file
/// takes a program with that fault a small part of the time at which its run is stopped.
constexpr std::uint64_t kStepsForAProbe = 200'000;
/// Only a few of the mazes near the failure are hard.
constexpr std::uint64_t kStepsForANearProbe = 10'000'000;
constexpr double kLimitsForAProbeFile = 5;
/// "Only when N differs from M" could be chance if it rested on fewer wrong answers.
constexpr int kEnoughForAPattern = 20;

/// One run in which the program gave an answer for each case.
struct Transcript {
  Cases cases;
  std::vector<bool> expected;
  std::vector<bool> given;
};

std::optional<Transcript> transcript_of(const Test& test, const Trial& trial) {
  std::vector<bool> given = answers_in(trial.run.output);
  if (!trial.run.succeeded() || given.size() != test.cases.size() ||
      compare_output(trial.run.output, given).verdict() == Verdict::WA) {
    return std::nullopt;
  }
  return Transcript{mazes_in(test.cases), answers_in(test.expected), std::move(given)};
}

constexpr std::array<SoundCuts, 4> kSoundCutsToTry{
    {{false, false}, {true, false}, {false, true}, {true, true}}};

bool refuses(const SoundCuts& cuts, const Maze& maze) {
  return (cuts.count && maze.open_cells() <= maze.steps()) ||
         (cuts.parity && !has_right_parity(maze));
}

bool behaves_alike(const Fault& fault, const SoundCuts& cuts, const Transcript& transcript) {
  const std::unique_ptr<ClassicSearch> program = fault.make();
  for (std::size_t index = 0; index < transcript.cases.size(); ++index) {
    const Maze& maze = transcript.cases[index];
    // Without any work it still reads the maze, which a later case may see.
    WorkBudget budget(refuses(cuts, maze) ? 0 : kProbeBudget);
    const Answer reply = program->answer(maze, budget);
    if ((refuses(cuts, maze) ? Answer::No : reply) != answer_of(transcript.given[index]))
      return false;
  }
  return true;
}

/// A fault that is only like the program's parts from it close to where both go wrong.
Cases mazes_near(const Maze& maze, int max_side, Random& random) {
  Mutator mutator(random, std::max({max_side, maze.rows(), maze.cols()}));
  Cases near;
  int hard_left = 8;
  for (int draws = 0; draws < 400 && is_within(maze, limits::kMaxSide); ++draws) {
    const Maze mutant = mutator.mutate(maze);
    if (is_easy(mutant) || hard_left-- > 0) near.push_back(mutant);
  }
  return near;
}

struct ProbeAnswers {
  std::vector<Transcript> transcripts;
  std::size_t probes = 0;
  /// False if some run gave no answer to compare.
  bool complete = true;
};

Cases quick_for_all(std::span<const Maze> mazes, const std::vector<const Fault*>& faults,
                    std::uint64_t steps) {
  Cases quick(mazes.begin(), mazes.end());
  for (const Fault* fault : faults) {
    const std::unique_ptr<ClassicSearch> program = fault->make();
    std::erase_if(quick, [&](const Maze& maze) {
      WorkBudget budget(steps);
      return program->answer(maze, budget) == Answer::Unknown;
    });
  }
  return quick;
}

bool tells_apart(const Maze& maze, const std::vector<const Fault*>& faults) {
  std::set<Answer> answers;
  for (const Fault* fault : faults) {
    WorkBudget budget(kStepsForANearProbe);
    answers.insert(fault->make()->answer(maze, budget));
  }
  return answers.size() > 1 && !answers.contains(Answer::Unknown);
}

ProbeAnswers ask_probes(const Tester& tester, int max_side, std::uint64_t seed,
                        const Failure& failure) {
  ProbeAnswers result;
  std::vector<const Fault*> possible;
  for (const Fault& fault : fault_catalogue()) {
    if (fault.symptom == Symptom::WrongAnswer) possible.push_back(&fault);
  }
  const auto record = [&](const Test& test, const Trial& trial) {
    std::optional<Transcript> transcript = transcript_of(test, trial);
    result.complete = transcript.has_value();
    if (!transcript) return;
    std::erase_if(possible, [&](const Fault* fault) {
      return std::ranges::none_of(kSoundCutsToTry, [&](const SoundCuts& cuts) {
        return behaves_alike(*fault, cuts, *transcript);
      });
    });
    result.transcripts.push_back(std::move(*transcript));
  };
  const auto ask = [&](std::span<const Maze> mazes, std::uint64_t steps) {
    const Cases quick = result.complete ? quick_for_all(mazes, possible, steps) : Cases();
    if (quick.empty()) return;
    result.probes += quick.size();
    const Test test = tester.problem().test_of(input_of(quick));
    record(test, tester.run(test, kLimitsForAProbeFile * tester.ample_seconds()));
  };
  record(failure.test, failure.trial);
  if (!result.complete) return result;

  Random random(seed);
  const Cases probes = probe_cases(random, max_side);
  for (std::size_t first = 0; first < probes.size(); first += kProbesInAFile) {
    ask(std::span(probes).subspan(first, std::min(kProbesInAFile, probes.size() - first)),
        kStepsForAProbe);
  }
  ask(mazes_near(maze_in(failure.test.cases.back()), max_side, random), kStepsForANearProbe);
  // Faults on long walks may differ only on the probes that were left out.
  for (std::size_t next = 0; next < probes.size() && possible.size() > 1 && result.complete;
       ++next) {
    if (tells_apart(probes[next], possible)) ask({&probes[next], 1}, kStepsForANearProbe);
  }
  return result;
}

std::vector<const Fault*> matching_faults(const ProbeAnswers& answers, const SoundCuts& cuts) {
  std::vector<const Fault*> matches;
  for (const Fault& fault : fault_catalogue()) {
    const auto alike = [&](const Transcript& run) { return behaves_alike(fault, cuts, run); };
    if (fault.symptom == Symptom::WrongAnswer && std::ranges::all_of(answers.transcripts, alike))
      matches.push_back(&fault);
  }
  return matches;
}

WrongAnswerPattern pattern_of(const ProbeAnswers& answers) {
  WrongAnswerPattern pattern;
  bool wrong_on_a_square = false;
  for (const Transcript& run : answers.transcripts) {
    pattern.probes += run.cases.size();
    for (std::size_t index = 0; index < run.cases.size(); ++index) {
      if (run.given[index] == run.expected[index]) continue;
      ++(run.expected[index] ? pattern.false_no : pattern.false_yes);
      if (run.cases[index].rows() == run.cases[index].cols()) wrong_on_a_square = true;
    }
  }
  pattern.only_when_sides_differ =
      !wrong_on_a_square && pattern.false_no + pattern.false_yes >= kEnoughForAPattern;
  return pattern;
}

bool is_slow_on_wrong_parity(const Tester& tester, const Failure& failure) {
  if (failure.trial.verdict != Verdict::TLE || failure.trial.run.ending == Ending::WallLimit ||
      !is_timing_file(tester.problem(), failure.test.cases)) {
    return false;
  }
  Cases mazes = timing_cases();
  for (Maze& maze : mazes) {
    if (!has_right_parity(maze)) maze = maze.with_steps(1);
  }
  const Trial trial =
      tester.run(tester.problem().test_of(input_of(mazes)), tester.allowance().time_limit / 2);
  return trial.run.succeeded();
}

}  // namespace

Diagnosis diagnose_failure(const Program& program, const MazeProblem& problem, std::uint64_t seed,
                           const Failure& failure) {
  const Tester tester(problem, program);
  Diagnosis diagnosis{.is_slow_on_wrong_parity = is_slow_on_wrong_parity(tester, failure)};
  if (failure.trial.verdict != Verdict::WA) return diagnosis;

  const ProbeAnswers answers = ask_probes(tester, problem.max_side(), seed, failure);
  for (const SoundCuts& cuts : kSoundCutsToTry) {
    const std::vector<const Fault*> matches =
        answers.complete ? matching_faults(answers, cuts) : std::vector<const Fault*>();
    if (matches.size() > 1) break;
    if (matches.empty()) continue;
    diagnosis.fault = matches[0];
    diagnosis.behind = cuts;
    diagnosis.probes = answers.probes;
    return diagnosis;
  }
  if (answers.transcripts.size() > 1) diagnosis.pattern = pattern_of(answers);
  return diagnosis;
}

}  // namespace tempter
