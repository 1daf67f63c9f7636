// Why the program is too slow. A small maze shows that it lacks a cut, and the mazes of the failing
// input which that cut would settle at once must be those that take the time.
#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/test_inputs.h"
#include "judge/maze/walk/walk.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// A search with the cut may still look at the start and at its neighbours.
constexpr int kDepthWithoutCut = 3;
/// The share of the time limit that a kind of maze must take to be the reason.
constexpr double kGuiltyShareOfTime = 0.5;

/// Three by three and open, from one corner to the opposite one.
Maze small_room(int steps) { return {3, 3, steps, {0, 0}, {2, 2}}; }

int greatest_depth(const WalkedCase& walked, std::size_t from_event) {
  int depth = -1;
  for (const Visit& visit : walked.visits) {
    if (walked.trace.frame(visit.frame).begin >= from_event) depth = std::max(depth, visit.depth);
  }
  return depth;
}

class Slowness {
 public:
  Slowness(const Program& program, const Tracer& tracer, const Roles& roles, const Cases& mazes)
      : program_(program), tracer_(tracer), roles_(roles), mazes_(mazes) {}

  std::optional<WalkEvidence> parity() const {
    const WalkedCase walked = watch(small_room(7));
    if (!searches_in_vain(walked)) return std::nullopt;
    std::optional<WalkEvidence> evidence = if_slow_on(
        walked, WalkFault::NoParityCut, [](const Maze& maze) { return !has_right_parity(maze); });
    if (!evidence) return std::nullopt;
    for (const Node& node : tracer_.outline().nodes()) {
      const Node* condition = node.is(NodeKind::If) ? &node.child(0) : nullptr;
      if (condition == nullptr || !is_parity_test(*condition)) continue;
      evidence->fault = WalkFault::DeadParityCut;
      add_line(*evidence, condition);
      for (const Node* definition : inputs(*condition).definitions) add_line(*evidence, definition);
    }
    return with_search_lines(*evidence, walked);
  }

  std::optional<WalkEvidence> count() const {
    const WalkedCase walked = watch(small_room(12));
    if (!searches_in_vain(walked)) return std::nullopt;
    std::optional<WalkEvidence> evidence =
        if_slow_on(walked, WalkFault::NoCountCut,
                   [](const Maze& maze) { return maze.steps() >= maze.open_cells(); });
    if (!evidence) return std::nullopt;
    return with_search_lines(*evidence, walked);
  }

  std::optional<WalkEvidence> after_success() const {
    const WalkedCase walked = watch({4, 4, 6, {1, 1}, {2, 2}});
    const std::optional<Success> success = walked.success();
    // The calls that are under way may each try their other moves, if those return at once.
    const auto goes_on = [&](const Visit& visit) {
      return visit.parent >= 0 && walked.events_of(visit.parent).begin > success->at;
    };
    if (!success || std::ranges::none_of(walked.visits, goes_on)) return std::nullopt;
    std::optional<WalkEvidence> evidence =
        if_slow_on(walked, WalkFault::GoesOnAfterSuccess,
                   [](const Maze& maze) { return reference().solve(maze); });
    if (!evidence) return std::nullopt;
    evidence->test_line = walked.trace.events[success->at].node->line;
    for (const Node* call : roles_.recursive_calls) add_line(*evidence, call);
    return evidence;
  }

  std::optional<WalkEvidence> depth() const {
    const auto spare_cells = [](const Maze& maze) { return maze.open_cells() - maze.steps(); };
    const Maze& roomiest = *std::ranges::max_element(mazes_, {}, spare_cells);
    const WalkedCase walked(tracer_, roles_, roomiest, {.stop_when_full = true});
    const auto too_deep = std::ranges::count_if(
        walked.visits, [&](const Visit& visit) { return visit.depth > roomiest.steps() + 1; });
    if (walked.trace.is_complete || 2 * too_deep <= std::ssize(walked.visits)) return std::nullopt;
    std::optional<WalkEvidence> evidence = if_slow_on(
        walked, WalkFault::NoDepthCut,
        [&](const Maze& maze) { return 2 * spare_cells(maze) >= spare_cells(roomiest); });
    if (evidence) add_line(*evidence, roles_.search);
    return evidence;
  }

 private:
  WalkedCase watch(const Maze& maze) const { return {tracer_, roles_, maze, {}}; }
  TestInputs inputs(const Node& node) const { return inputs_of(node, tracer_.watched(), roles_); }

  /// A program that never ends is slow for another reason.
  static bool searches_in_vain(const WalkedCase& walked) {
    return walked.trace.run.ending == Ending::Exited &&
           greatest_depth(walked, 0) >= kDepthWithoutCut;
  }

  bool is_parity_test(const Node& condition) const {
    const TestInputs read = inputs(condition);
    return read.takes_parity && !read.reads_cells &&
           read.has_any({Quantity::Time, Quantity::StepsLeft});
  }

  template <class Predicate>
  std::optional<WalkEvidence> if_slow_on(const WalkedCase& walked, WalkFault fault,
                                         const Predicate& is_of_kind) const {
    Cases chosen;
    std::ranges::copy_if(mazes_, std::back_inserter(chosen), is_of_kind);
    if (chosen.empty()) return std::nullopt;
    const double guilty = kGuiltyShareOfTime * program_.time_limit();
    if (chosen.size() < mazes_.size() &&
        program_.run(print_cases(chosen), guilty).cpu_seconds < guilty)
      return std::nullopt;
    WalkEvidence evidence = walked.evidence(fault, {});
    evidence.maze = *std::ranges::max_element(chosen, {}, &Maze::open_cells);
    evidence.is_cause = true;
    return evidence;
  }

  /// A cut that is missing belongs before the search, or at its top.
  WalkEvidence with_search_lines(WalkEvidence evidence, const WalkedCase& walked) const {
    if (!evidence.lines.empty()) return evidence;
    add_line(evidence, walked.visits[0].call);
    add_line(evidence, roles_.search);
    return evidence;
  }

  const Program& program_;
  const Tracer& tracer_;
  const Roles& roles_;
  const Cases& mazes_;
};

}  // namespace

std::optional<WalkEvidence> explain_slowness(const Program& program, const Tracer& tracer,
                                             const Roles& roles, const Cases& mazes) {
  const Slowness slowness(program, tracer, roles, mazes);
  for (const auto reason :
       {&Slowness::parity, &Slowness::after_success, &Slowness::count, &Slowness::depth}) {
    if (std::optional<WalkEvidence> evidence = (slowness.*reason)()) return evidence;
  }
  return std::nullopt;
}

}  // namespace tempter
