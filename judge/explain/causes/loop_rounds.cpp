#include "judge/explain/causes/loop_rounds.h"

#include <algorithm>
#include <utility>

#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

/// The event that begins a round: that of the first statement, or else a test of the condition.
bool begins_round(const Event& event, const Node& loop) {
  const Node* first = &body_of(loop);
  while (first->is(NodeKind::Block) && !first->children.empty()) first = &first->child(0);
  const bool is_idle = first->is(NodeKind::Block) || first->is(NodeKind::OtherStatement, "pass");
  if (!is_idle) return event.kind == EventKind::Statement && event.node == first;
  return event.kind == EventKind::Value && event.node == condition_of(loop) && event.value != 0;
}

}  // namespace

LoopRun last_run_of(const Trace& trace, const Node& loop, int frame) {
  LoopRun run;
  bool is_inside = false;
  const Frame& span = trace.frame(frame);
  for (std::size_t at = span.begin; at < span.end; ++at) {
    const Event& event = trace.events[at];
    if (event.frame != frame) continue;
    if (event.kind == EventKind::Statement) {
      const bool was_inside = std::exchange(is_inside, is_within(*event.node, loop));
      if (is_inside && !was_inside) run = {.end = span.end};
      if (was_inside && !is_inside) run.end = at;
      if (is_inside) run.last_statement = event.node;
    }
    if (is_inside && begins_round(event, loop)) run.rounds.push_back(at);
  }
  return run;
}

const Node* last_statement_in(const Trace& trace, int frame) {
  for (std::size_t at = trace.frame(frame).end; at > trace.frame(frame).begin; --at) {
    const Event& event = trace.events[at - 1];
    if (event.frame == frame && event.kind == EventKind::Statement) return event.node;
  }
  return nullptr;
}

std::vector<int> open_frames(const Trace& trace) {
  std::vector<int> frames;
  for (int frame = trace.events.empty() ? -1 : trace.events.back().frame; frame >= 0;
       frame = trace.frame(frame).parent) {
    if (frame == 0 || !trace.frame(frame).returned) frames.push_back(frame);
  }
  std::ranges::reverse(frames);
  return frames;
}

NamedValues values_read_in(const Trace& trace, const Node& condition, std::size_t end) {
  NamedValues values;
  bool is_found = false;
  for (std::size_t at = end; at > 0; --at) {
    const Event& event = trace.events[at - 1];
    if (event.kind != EventKind::Value || !is_within(*event.node, condition)) continue;
    // The whole condition is reported after its parts, so its next event back is another test.
    if (event.node == &condition && std::exchange(is_found, true)) break;
    if (event.slot == nullptr) continue;
    const std::pair value(event.slot->text(), event.value);
    if (std::ranges::count(values, value) == 0) values.insert(values.begin(), value);
  }
  return values;
}

}  // namespace tempter
