#include "judge/maze/cuts/trace_check.h"

#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "oracle/geometry.h"
#include "oracle/prove/open_grid.h"
#include "oracle/text/printer.h"

namespace tempter::cuts {
namespace {

/// A trace may give only the truth of these.
bool is_used_as_condition(const Node& node) {
  return is_logical(node) || is_logical(*node.parent) || condition_of(*node.parent) == &node ||
         node.type.kind == TypeKind::Bool;
}

}  // namespace

WatchedCase watch(const Tracer& tracer, const Roles& roles, const Maze& maze,
                  std::size_t max_events) {
  WatchedCase run{
      .maze = maze,
      .trace = tracer.run(print_cases({&maze, 1}),
                          {.max_events = roles.setup_events + max_events, .stop_when_full = true})};
  run.find_visits(roles.search);
  return run;
}

TraceCheck::TraceCheck(const Reading& reading, const Roles& roles)
    : reading_(reading), roles_(roles) {
  for (const auto& [node, caller, term] : reading.translations) {
    Expectation& added = expected_[{node, caller}].emplace_back();
    added.is_on_next_cell = term.uses(kNextCell);
    if (!term.is_understood() || (added.is_on_next_cell && term.uses(kCurrentCell))) continue;
    const Term now = added.is_on_next_cell ? after_the_move(term) : term;
    if (now.is_understood()) added.rule = parse_rule(now.text());
  }
}

std::vector<Box> TraceCheck::states_at(const WatchedCase& run, const Event& event,
                                       bool on_next_cell) const {
  const Maze maze = run.maze.with_ends(roles_.origin(run.maze), roles_.goal(run.maze));
  if (run.visit_at(event) < 0) return {box_of(maze)};
  const Visit& visit = run.visit(run.visit_at(event));
  const Cell cell = roles_.current_cell(visit.at_entry, run.maze).value_or(maze.start());
  const int step = visit.depth + (roles_.starts_at_neighbours ? 1 : 0);
  if (!on_next_cell) return {box_of(maze, cell, step)};
  std::vector<Box> states;
  for (const Cell next : neighbours(cell)) states.push_back(box_of(maze, next, step + 1));
  return states;
}

bool TraceCheck::allows(const Expectation& expected, const WatchedCase& run,
                        const Event& event) const {
  if (!expected.rule) return true;
  const Rule& rule = *expected.rule;
  return std::ranges::any_of(
      states_at(run, event, expected.is_on_next_cell), [&](const Box& state) {
        const Evaluation result = evaluate(rule, state);
        if (result.undefined) return false;
        return is_used_as_condition(*event.node) ? result.value.is_zero() == (event.value == 0)
                                                 : result.value.low == event.value;
      });
}

std::size_t TraceCheck::end_of_case(const WatchedCase& run) const {
  if (roles_.case_loop == nullptr) return run.trace.events.size();
  const std::vector<std::size_t> rounds = rounds_of(run.trace, *roles_.case_loop);
  return rounds.size() > 1 ? rounds[1] : run.trace.events.size();
}

void TraceCheck::add(const WatchedCase& run) {
  const Trace& trace = run.trace;
  std::vector<const Node*> statement_of_frame(trace.frames.size());
  for (const Event& event : std::span(trace.events).first(end_of_case(run))) {
    if (event.kind == EventKind::Statement)
      statement_of_frame[static_cast<std::size_t>(event.frame)] = event.node;
    if (event.kind != EventKind::Value) continue;
    int frame = event.frame;
    while (!reading_.followed.contains(trace.frame(frame).function))
      frame = trace.frame(frame).parent;
    // The last visit of a trace that was cut short has no values to go by.
    if (trace.frame(frame).function == roles_.search &&
        (run.visit_at(event) < 0 || run.visit(run.visit_at(event)).frame != frame))
      continue;
    const Node* caller =
        frame == event.frame ? nullptr : statement_of_frame[static_cast<std::size_t>(frame)];
    const auto found = expected_.find({event.node, caller});
    if (found == expected_.end()) continue;
    compared_.insert(event.node);
    const auto is_met = [&](const Expectation& expected) { return allows(expected, run, event); };
    if (std::ranges::none_of(found->second, is_met)) differing_.insert(event.node);
  }
}

bool TraceCheck::has_part_among(const Term& term, const std::set<const Node*>& nodes) {
  // The whole of `!found && a < b` may differ where its part `a < b` does not.
  if (const Node* source = term.origin(); source != nullptr && !term.is_logical()) {
    // The parts of a macro are not traced, so its whole use stands for them.
    while (!source->has_own_text && source->in_macro && !is_statement(*source->parent))
      source = source->parent;
    if (std::ranges::any_of(nodes, [&](const Node* node) { return is_within(*node, *source); }))
      return true;
    if (!source->has_own_text && nodes.contains(source->parent)) return true;
  }
  return std::ranges::any_of(term.operands(),
                             [&](const Term& part) { return has_part_among(part, nodes); });
}

std::optional<bool> TraceCheck::has_fired(const Candidate& candidate, const Rule& rule,
                                          const WatchedCase& run) const {
  const Fork& fork = *candidate.fork;
  for (const Event& event : std::span(run.trace.events).first(end_of_case(run))) {
    if (event.kind != EventKind::Value || event.node != fork.condition ||
        (event.value != 0) != fork.gives_up_if)
      continue;
    for (const Box& state : states_at(run, event, candidate.is_on_next_cell)) {
      if (!evaluate(rule, state).value.has_zero()) return true;
    }
  }
  if (run.trace.is_complete && fork.condition->has_own_text) return false;
  return std::nullopt;
}

}  // namespace tempter::cuts
