#include "judge/maze/walk/evidence.h"

#include <algorithm>

#include "base/scan.h"
#include "judge/explain/outline/queries.h"
#include "judge/explain/trace/left_over.h"
#include "judge/maze/walk/walk.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// Some 2,000 visits: far more than a shrunk input needs.
const TraceOptions kWalkOptions{.max_events = 600'000};

/// Nothing unless the output is answers and nothing else.
std::optional<std::vector<bool>> plain_answers(const RunResult& run) {
  std::vector<bool> answers;
  for (const std::string_view word : split(run.output, " \t\r\n")) {
    if (word == "YES" || word == "NO") {
      answers.push_back(word == "YES");
    } else if (!word.empty()) {
      return std::nullopt;
    }
  }
  return answers;
}

class WrongAnswer {
 public:
  WrongAnswer(const Program& program, const Tracer& tracer, const Roles& roles)
      : program_(program), tracer_(tracer), roles_(roles) {}

  std::optional<WalkEvidence> explain(Cases mazes) const {
    const std::optional<std::vector<bool>> answers = plain_answers(run(mazes));
    if (!answers || answers->size() != mazes.size()) return std::nullopt;
    std::size_t wrong = 0;
    while (wrong < mazes.size() && (*answers)[wrong] == reference().solve(mazes[wrong])) ++wrong;
    if (wrong == mazes.size()) return std::nullopt;
    const bool said = (*answers)[wrong];
    mazes.resize(wrong + 1);

    const std::vector<bool> alone =
        wrong == 0 ? std::vector{said}
                   : plain_answers(run({mazes.back()})).value_or(std::vector<bool>());
    const WalkedCase walked(tracer_, roles_, mazes.back(), kWalkOptions);
    // The traced copy counts only if it answers as the real program does.
    if (alone.size() != 1 || plain_answers(walked.trace.run) != alone) return std::nullopt;
    if (alone[0] != said)
      return after_earlier_cases(
          mazes, walked, std::vector(answers->begin(), answers->begin() + std::ssize(mazes)));
    if (roles_.search == nullptr) return explain_breadth_first(tracer_, roles_, mazes.back());
    if (said) return explain_false_yes(walked);
    std::optional<WalkEvidence> refused = explain_refused_start(walked);
    return refused ? refused : explain_false_no(walked);
  }

 private:
  RunResult run(const Cases& mazes) const {
    return program_.run(print_cases(mazes), program_.time_limit());
  }

  std::optional<WalkEvidence> after_earlier_cases(const Cases& mazes, const WalkedCase& alone,
                                                  std::vector<bool> answers) const {
    if (roles_.case_loop == nullptr) return std::nullopt;
    const std::string input = print_cases(mazes);
    Trace trace = tracer_.run(input, kWalkOptions);
    const std::vector<std::size_t> rounds = rounds_of(trace, *roles_.case_loop);
    const std::vector<std::size_t> rounds_alone = rounds_of(alone.trace, *roles_.case_loop);
    if (plain_answers(trace.run) != answers || rounds.size() < mazes.size() || rounds_alone.empty())
      return std::nullopt;
    const WalkedCase walked(
        tracer_, roles_,
        {.maze = mazes.back(), .trace = std::move(trace), .begin = rounds[mazes.size() - 1]});

    const bool said_yes = answers.back();
    answers.back() = !said_yes;
    const std::optional<LeftOver> left =
        find_left_over(tracer_, input, {walked.trace, walked.begin}, {alone.trace, rounds_alone[0]},
                       [&](const RunResult& forced) { return plain_answers(forced) == answers; });
    const std::optional<Cell> cell = left ? walked.cell_of(left->read.element) : std::nullopt;
    // What lies outside the maze need not be reset: it should never be read.
    if (said_yes && (!left || (cell && !contains(walked.maze, *cell)))) {
      std::optional<WalkEvidence> evidence = explain_false_yes(walked);
      if (evidence && evidence->fault == WalkFault::OffTheGrid && (evidence->is_cause || !left)) {
        evidence->needs_earlier_cases = true;
        return evidence;
      }
    }
    if (!left || is_misread(*left, walked)) return std::nullopt;
    return left_over_evidence(*left, walked);
  }

  /// A cell of the maze that holds another symbol was read out of step, and is not left over.
  bool is_misread(const LeftOver& left, const WalkedCase& walked) const {
    const std::optional<Cell> cell = walked.cell_of(left.read.element);
    return cell && contains(walked.maze, *cell) && roles_.grid &&
           roles_.grid->array == left.read.element.array && roles_.grid->floor == '.';
  }

  WalkEvidence left_over_evidence(const LeftOver& left, const WalkedCase& walked) const {
    WalkEvidence evidence = walked.evidence(WalkFault::StateLeftOver, {});
    evidence.is_cause = evidence.needs_earlier_cases = true;
    evidence.test_line = left.read.node->line;
    evidence.values = {named_value(roles_, left.read)};
    evidence.value_alone = evidence.values[0];
    evidence.value_alone->value = left.value_alone;
    for (const Node* reset : left.resets) {
      // In a search, that is how a mark is taken back.
      const bool unmarks = roles_.search != nullptr
                               ? is_within(*reset, *roles_.search)
                               : left.read.slot == nullptr && assigned_value(*reset) != nullptr;
      if (unmarks || reset == left.writer) continue;
      evidence.flaw = LineFlaw::ResetMisses;
      add_line(evidence, reset);
      const Node* loop = enclosing(*reset, NodeKind::Loop);
      for (; loop != nullptr && loop != roles_.case_loop; loop = enclosing(*loop, NodeKind::Loop))
        add_line(evidence, loop);
    }
    add_line(evidence, left.writer);
    add_line(evidence, roles_.case_loop);
    return evidence;
  }

  const Program& program_;
  const Tracer& tracer_;
  const Roles& roles_;
};

}  // namespace

std::optional<WalkEvidence> walk_evidence(const Program& program, const Tracer& tracer,
                                          const Roles& roles, const Cases& mazes, Verdict verdict) {
  if (mazes.empty()) return std::nullopt;
  if (verdict == Verdict::WA || verdict == Verdict::RE) {
    const WalkedCase first(tracer, roles, mazes[0], {.stop_when_full = true});
    if (auto misread = explain_line_end_as_cell(first)) return misread;
  }
  if (verdict == Verdict::WA) return WrongAnswer(program, tracer, roles).explain(mazes);
  const bool may_be_endless =
      verdict == Verdict::TLE || verdict == Verdict::RE || verdict == Verdict::MLE;
  if (!may_be_endless || roles.search == nullptr) return std::nullopt;
  if (mazes.size() == 1) {
    const WalkedCase walked(tracer, roles, mazes[0], {.stop_when_full = true});
    if (std::optional<WalkEvidence> evidence = explain_endless_walk(walked)) return evidence;
  }
  return verdict == Verdict::TLE ? explain_slowness(program, tracer, roles, mazes) : std::nullopt;
}

}  // namespace tempter
