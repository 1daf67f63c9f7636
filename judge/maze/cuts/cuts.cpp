#include "judge/maze/cuts/cuts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.h"
#include "base/parallel.h"
#include "base/scan.h"
#include "judge/intake/source_code.h"
#include "judge/maze/cuts/trace_check.h"
#include "judge/maze/cuts/trust.h"
#include "oracle/prove/prover.h"
#include "oracle/prove/reach.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter::cuts {
namespace {

/// About fifty cells of a search.
constexpr std::size_t kEventsForATranslation = 15'000;
/// Each costs a proof and a run.
constexpr int kMostCounterexamples = 8;

// Each of the first three is NO for just one reason, in the order of ClassicCut. The rest make the
// usual conditions true and false, and their operands negative, on other mazes than the roles'.
constexpr std::string_view kWatchedMazes =
    "4 4 9\nS...\n....\n....\n...D\n"
    "6 6 4\nS.....\n......\n......\n......\n......\n.....D\n"
    "3 3 12\nS..\n...\n..D\n"
    "5 6 5\n.....S\n.X....\n....X.\n......\nD....X\n"
    "3 4 8\n.D.X\n....\nX..S\n"
    "6 5 13\nX...X\n.X...\n...D.\nS..XX\n.X...\n...X.\n"
    "2 3 5\nD..\nS..\n"
    "5 2 6\nX.\n.D\n..\nS.\nXX\n";
constexpr std::array kClassicCuts{ClassicCut::Parity, ClassicCut::Distance, ClassicCut::Count};
/// A search that cuts on arrival, or before each move, gets no deeper than one step.
constexpr int kDepthOfARealSearch = 3;

Path reversed(const Path& path) {
  Path backwards;
  for (int step = path.size(); step-- > 0;) backwards.push(path[step]);
  return backwards;
}

class CutProver {
 public:
  CutProver(const Program& program, const Tracer& tracer, const Roles& roles, int jobs)
      : program_(program),
        tracer_(tracer),
        roles_(roles),
        jobs_(jobs),
        reading_(read_program(tracer, roles)),
        check_(reading_, roles) {}

  CutReport prove_all() {
    const Cases mazes = parse_cases(kWatchedMazes);
    runs_.resize(mazes.size());
    parallel_for(mazes.size(), jobs_, [&](std::size_t index) {
      runs_[index] = watch(tracer_, roles_, mazes[index], kEventsForATranslation);
    });
    for (const WatchedCase& run : runs_) check_.add(run);

    CutReport report{.meanings = reading_.meanings,
                     .searches_from_door = roles_.searches_from_door};
    for (std::size_t index = 0; index < kClassicCuts.size(); ++index) {
      const auto is_deep = [](const Visit& visit) { return visit.depth >= kDepthOfARealSearch; };
      if (std::ranges::any_of(runs_[index].visits, is_deep))
        report.missing.push_back(kClassicCuts[index]);
    }
    for (Candidate& candidate : candidates_in(reading_, roles_, tracer_.outline())) {
      if (candidate.cut.obstacle == CutObstacle::None) decide(candidate);
      report.cuts.push_back(candidate.cut);
    }
    return report;
  }

 private:
  static Rule rule_for(const Cut& cut, const std::string& text) {
    Rule rule = parse_rule(text);
    rule.before_door_test = cut.place == CutPlace::BeforeDoorTest;
    return rule;
  }

  std::optional<Proof> proof_of(const Cut& cut, const std::string& text) const {
    try {
      return prove(rule_for(cut, text), jobs_);
    } catch (const InputError&) {
      return std::nullopt;  // it is undefined somewhere
    }
  }

  std::optional<std::string> unsure_variable_in(const std::string& rule) const {
    for (const Role& role : roles_.numbers) {
      std::string name = role.slot->variable->name + role.slot->selector;
      const auto meaning = reading_.meanings.find(name);
      if (meaning == reading_.meanings.end()) continue;
      const auto is_shared = [&](std::string_view word) {
        return !find_word(meaning->second, word).empty() && !find_word(rule, word).empty();
      };
      if (std::ranges::any_of(kVariableNames, is_shared) &&
          !keeps_its_role(role, roles_, tracer_.outline()))
        return name;
    }
    return std::nullopt;
  }

  static void give_up_on(Cut& cut, CutObstacle obstacle) {
    cut.status = CutStatus::NotUnderstood;
    cut.obstacle = obstacle;
    cut.counterexample.reset();
  }

  /// Earlier exits can only make a rule hold less often, so most rules are proved without them.
  void decide(Candidate& candidate) {
    Cut& cut = candidate.cut;
    cut.rule = candidate.rule.text();
    if (check_.has_differed(candidate.rule)) {
      give_up_on(cut, CutObstacle::DiffersFromProgram);
      return;
    }
    std::optional<Proof> proof = proof_of(cut, cut.rule);
    const bool is_sound_alone = proof && !proof->refutation;
    const Term& reached = candidate.rule_if_reached;
    if (!is_sound_alone && reached.text() != cut.rule && reached.is_understood() &&
        !check_.has_differed(reached)) {
      const std::optional<Proof> fuller = proof_of(cut, reached.text());
      // The shorter rule is kept where the earlier exits change nothing.
      if (!proof || !fuller || !fuller->refutation || fuller->values != proof->values) {
        proof = fuller;
        cut.rule = reached.text();
      }
    }
    if (!proof) {
      give_up_on(cut, CutObstacle::Undefined);
      return;
    }
    if (proof->refutation) {
      confirm(candidate, *proof);
      return;
    }
    if (!check_.has_run(candidate.rule)) {
      give_up_on(cut, CutObstacle::NeverRan);
      return;
    }
    if (const std::optional<std::string> name = unsure_variable_in(cut.rule)) {
      cut.obstacle_text = *name;
      give_up_on(cut, CutObstacle::UnsureVariable);
      return;
    }
    cut.status = CutStatus::Sound;
    const Rule rule = rule_for(cut, cut.rule);
    cut.never_fires = is_sound_alone && proof->never_holds && never_holds(rule, StepRange::Any) &&
                      std::ranges::none_of(runs_, [&](const WatchedCase& run) {
                        return check_.has_fired(candidate, rule, run) == true;
                      });
  }

  CutCounterexample counterexample_of(const Refutation& refutation,
                                      const std::string& values) const {
    const Maze& maze = refutation.maze;
    if (!roles_.searches_from_door) return {maze, refutation.path, refutation.step, values};
    return {maze.with_ends(maze.door(), maze.start()), reversed(refutation.path), refutation.step,
            values};
  }

  /// Nothing if it does not end, or prints something else.
  std::optional<bool> answer_to(const Maze& maze) const {
    const RunResult run = program_.run(print_cases({&maze, 1}), program_.time_limit());
    for (const bool yes : {false, true}) {
      if (run.succeeded() && trimmed(run.output) == yes_or_no(yes)) return yes;
    }
    return std::nullopt;
  }

  /// Runs ever larger counterexamples on the program, until it gets one wrong through this cut.
  void confirm(Candidate& candidate, Proof proof) {
    Cut& cut = candidate.cut;
    const Rule rule = rule_for(cut, cut.rule);
    cut.status = CutStatus::Unsound;
    CutCounterexample smallest;
    while (proof.refutation && smallest.mazes_tried < kMostCounterexamples) {
      const Refutation refutation = *proof.refutation;
      CutCounterexample example = counterexample_of(refutation, proof.values);
      if (smallest.mazes_tried == 0) smallest = example;
      const std::optional<bool> answer = answer_to(example.maze);
      ++smallest.mazes_tried;
      smallest.answered_right += answer == true ? 1 : 0;
      const WatchedCase run = watch(tracer_, roles_, example.maze, TraceOptions().max_events);
      check_.add(run);
      if (check_.has_differed(candidate.rule)) {
        give_up_on(cut, CutObstacle::DiffersFromProgram);
        return;
      }
      const std::optional<bool> has_fired = check_.has_fired(candidate, rule, run);
      if (answer == false && has_fired != false) {
        example.is_confirmed = true;
        cut.counterexample = example;
        return;
      }
      if (answer == true && has_fired == false && refutation.step == example.maze.steps()) {
        // It won without coming to this cut on the door, so it sees the door from the cell before.
        cut.place = CutPlace::AfterDoorTest;
        decide(candidate);
        return;
      }
      if (!refutation.changes_answer) break;
      // Every other try moves on to a larger grid, where a fault has more room to show.
      const std::string longer = smallest.mazes_tried % 2 == 0
                                     ? ""
                                     : fmt::format(" || t > {} && n * m == {}",
                                                   example.maze.steps(), example.maze.cells());
      proof = proof_of(cut, fmt::format("({}) && (n * m > {}{})", cut.rule, example.maze.cells(),
                                        longer))
                  .value_or(Proof());
    }
    cut.counterexample = smallest;
    if (candidate.left_out) {
      cut.obstacle_text = candidate.left_out->obstacle();
      give_up_on(cut, obstacle_in(*candidate.left_out));
    } else if (!check_.has_run(candidate.rule)) {
      give_up_on(cut, CutObstacle::NeverRan);
    }
  }

  const Program& program_;
  const Tracer& tracer_;
  const Roles& roles_;
  int jobs_;
  Reading reading_;
  TraceCheck check_;
  std::vector<WatchedCase> runs_;
};

}  // namespace
}  // namespace tempter::cuts

namespace tempter {

std::optional<CutReport> prove_cuts(const Program& program, const Tracer& tracer,
                                    const Roles& roles, int jobs) {
  if (roles.search == nullptr || roles.first_calls.empty()) return std::nullopt;
  return cuts::CutProver(program, tracer, roles, jobs).prove_all();
}

}  // namespace tempter
