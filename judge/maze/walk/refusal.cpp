#include "judge/maze/walk/refusal.h"

#include <algorithm>
#include <ranges>

#include "judge/explain/outline/queries.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

/// Each costs a run. A visit refuses at most four moves, and makes a few cuts.
constexpr std::size_t kMaxRefusalsTried = 6;
/// How often one test is reversed, one occasion after another.
constexpr std::size_t kMaxReversals = 12;

bool can_still_win(const WalkedCase& walked, const std::vector<Cell>& walk) {
  const std::optional<BrokenRule> broken = walked.broken_rule(walk);
  if (!broken) return true;
  const int left = walked.maze.steps() - static_cast<int>(walk.size()) + 1;
  if (broken->fault != WalkFault::NotAtDoor || left <= 0) return false;
  std::uint64_t walls = walked.maze.walls();
  for (const Cell cell : walk) walls |= Maze::bit(cell);
  return reference().solve(Maze(walked.maze.rows(), walked.maze.cols(), left, walk.back(),
                                walked.roles().goal(walked.maze), walls));
}

bool ends_in_jump(const Node& branch) {
  if (branch.is(NodeKind::Block))
    return !branch.children.empty() && ends_in_jump(*branch.children.back());
  return branch.is(NodeKind::Return) || branch.is(NodeKind::Break) || branch.is(NodeKind::Continue);
}

/// Tells the code that leads on to a win from the code that gives up.
class WayOn {
 public:
  WayOn(const WalkedCase& walked, const DeadEnd& end)
      : walked_(walked),
        is_near_door_(end.visit >= 0 && std::ssize(end.walk) >= walked.maze.steps()),
        is_at_door_(std::ssize(end.walk) > walked.maze.steps()) {}

  bool is_refused_by(const Decision& decision) const {
    const Node& condition = *decision.condition;
    const Node& user = *condition.parent;
    const Node& last = *walked_.trace.events[decision.last_operand].node;
    if (calls_search(last, 0)) return false;
    const bool skips_call = std::ranges::any_of(subtree(condition), [&](const Node* part) {
      return part->id > last.id && part->callee != nullptr && calls_search(*part, 0);
    });
    if (skips_call) return true;
    if (condition_of(user) != &condition) {
      const Node* statement = statement_of(condition);
      return !decision.outcome && statement != nullptr && leads_on(*statement);
    }
    if (user.is(NodeKind::Loop)) return !decision.outcome && leads_on(body_of(user));
    const Node& taken = user.child(decision.outcome ? 1 : 2);
    const bool goes_on = is_at_door_ ? leads_on(taken) : calls_search(taken, 0);
    return !goes_on && (ends_in_jump(taken) || leads_on(user.child(decision.outcome ? 2 : 1)));
  }

 private:
  bool calls_search(const Node& code, int depth) const {
    constexpr int kMaxCallDepth = 3;
    return std::ranges::any_of(subtree(code), [&](const Node* part) {
      return part->callee != nullptr &&
             (part->callee == walked_.roles().search ||
              (depth < kMaxCallDepth && calls_search(*part->callee, depth + 1)));
    });
  }

  bool leads_on(const Node& code) const {
    if (!is_at_door_ && calls_search(code, 0)) return true;
    return is_near_door_ && std::ranges::any_of(subtree(code), [&](const Node* part) {
             return walked_.may_report_success(*part);
           });
  }

  const WalkedCase& walked_;
  bool is_near_door_;
  bool is_at_door_;
};

/// The decisions outside the search, where it is started.
std::vector<Decision> decisions_before_search(const WalkedCase& walked) {
  std::vector<Decision> decisions;
  const EventSpan span{walked.begin, walked.end()};
  for (int frame = 0; frame < std::ssize(walked.trace.frames); ++frame) {
    if (walked.visit_of_frame[static_cast<std::size_t>(frame)] >= 0) continue;
    const Frame& call = walked.trace.frame(frame);
    std::ranges::copy(
        decisions_in(walked.trace, frame,
                     {std::max(call.begin, span.begin), std::min(call.end, span.end)}),
        std::back_inserter(decisions));
  }
  std::erase_if(decisions, [&](const Decision& decision) {
    return decision.condition->parent == walked.roles().case_loop;
  });
  std::ranges::sort(decisions, {}, &Decision::last_operand);
  return decisions;
}

bool concerns_a_way_on(const WalkedCase& walked, const DeadEnd& end, const Decision& decision) {
  const auto is_way_on = [&](std::optional<Cell> cell) {
    return cell && std::ranges::count(end.ways_on, *cell) > 0;
  };
  for (std::size_t at = decision.events.begin; at < decision.events.end; ++at) {
    if (is_way_on(walked.cell_of(walked.trace.events[at].element))) return true;
  }
  return is_way_on(
      walked.roles().next_cell(SlotValues(walked.trace, decision.last_operand), walked.maze));
}

bool wins(const WalkedCase& walked) {
  const std::optional<Success> success = walked.success();
  return walked.answer() == true && success && !walked.broken_rule(success->walk);
}

WalkedCase run_forced(const WalkedCase& walked, std::vector<ForcedValue> forced) {
  return {walked.tracer(),
          walked.roles(),
          walked.maze,
          {.max_events = 2 * walked.trace.events.size() + TraceOptions().max_events,
           .stop_when_full = true,
           .forced = std::move(forced)}};
}

std::pair<std::size_t, bool> progress_of(const DeadEnd& end) {
  return {end.walk.size(), end.visit >= 0};
}

/// Goes on from `reached`, reversing the same operand at each new dead end.
bool wins_when_reversed(WalkedCase reached, std::vector<ForcedValue> forced) {
  while (!wins(reached) && reached.has_cells() && forced.size() < kMaxReversals) {
    const DeadEnd end = dead_end_of(reached);
    const std::size_t before = forced.size();
    for (const Decision& refusal : refusals_at(reached, end)) {
      if (reached.trace.events[refusal.last_operand].node != forced[0].node) continue;
      forced.push_back(reversed(reached.trace, refusal.last_operand));
      break;
    }
    if (forced.size() == before) return false;
    reached = run_forced(reached, forced);
  }
  return wins(reached);
}

}  // namespace

DeadEnd dead_end_of(const WalkedCase& walked) {
  DeadEnd end{.walk = {walked.roles().origin(walked.maze)}};
  std::vector<bool> is_winning(walked.visits.size());
  for (int index = 0; index < std::ssize(walked.visits); ++index) {
    const int parent = walked.visit(index).parent;
    if (parent >= 0 && !is_winning[static_cast<std::size_t>(parent)]) continue;
    std::vector<Cell> walk = walked.walk_to(index);
    if (walk[0] != end.walk[0] || !can_still_win(walked, walk)) continue;
    is_winning[static_cast<std::size_t>(index)] = true;
    if (end.visit < 0 || walk.size() > end.walk.size()) end = {index, std::move(walk), {}};
  }
  for (const Cell cell : neighbours(end.walk.back())) {
    std::vector<Cell> longer = end.walk;
    longer.push_back(cell);
    if (can_still_win(walked, longer)) end.ways_on.push_back(cell);
  }
  return end;
}

std::vector<Decision> refusals_at(const WalkedCase& walked, const DeadEnd& end) {
  const std::vector<Decision> made =
      end.visit < 0
          ? decisions_before_search(walked)
          : decisions_in(walked.trace, walked.visit(end.visit).frame, walked.events_of(end.visit));
  const WayOn way_on(walked, end);
  std::vector<Decision> likely;
  std::vector<Decision> others;
  for (const Decision& decision : std::views::reverse(made)) {
    if (!way_on.is_refused_by(decision)) continue;
    const bool is_likely = end.visit >= 0 && concerns_a_way_on(walked, end, decision);
    (is_likely ? likely : others).push_back(inside_helpers(walked.trace, decision));
  }
  likely.insert(likely.end(), others.begin(), others.end());
  return likely;
}

std::optional<Obstacle> find_obstacle(const WalkedCase& walked, const DeadEnd& end) {
  const std::vector<Decision> refusals = refusals_at(walked, end);
  for (const Decision& refusal : refusals | std::views::take(kMaxRefusalsTried)) {
    const ForcedValue once = reversed(walked.trace, refusal.last_operand);
    WalkedCase reached = run_forced(walked, {once});
    if (!reached.has_cells()) continue;
    if (wins(reached)) return Obstacle{refusal, true};
    if (progress_of(dead_end_of(reached)) <= progress_of(end)) continue;
    // A cut is in the way at every step, and can be switched off. A bounds test cannot.
    return Obstacle{refusal,
                    wins(run_forced(walked, {{once.node, ForcedValue::kEveryTime, once.value}})) ||
                        wins_when_reversed(std::move(reached), {once})};
  }
  return std::nullopt;
}

}  // namespace tempter
