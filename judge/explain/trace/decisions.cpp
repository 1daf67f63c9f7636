#include "judge/explain/trace/decisions.h"

#include <algorithm>
#include <span>

#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

bool is_whole_condition(const Node& node) {
  if (condition_of(*node.parent) == &node) return true;
  return (is_logical(node) || is_comparison(node)) && !is_logical(*node.parent);
}

/// Where the evaluation of `part` began, given an event of it.
std::size_t beginning_of(const Trace& trace, const Node& part, std::size_t index) {
  const int frame = trace.events[index].frame;
  for (; index > 0; --index) {
    const Event& before = trace.events[index - 1];
    // A later frame is a call made from here.
    const bool is_part =
        before.frame > frame || (before.frame == frame && before.kind != EventKind::Statement &&
                                 before.kind != EventKind::Change && is_within(*before.node, part));
    if (!is_part) break;
  }
  return index;
}

Decision decision_at(const Trace& trace, std::size_t index) {
  const Event& whole = trace.events[index];
  std::size_t last = index;
  while (last > 0 && is_logical(*trace.events[last].node) &&
         trace.events[last - 1].kind == EventKind::Value &&
         trace.events[last - 1].node->parent == trace.events[last].node) {
    --last;
  }
  const Node& operand = *trace.events[last].node;
  const Node* reason = whole.node;
  for (bool truth = whole.value != 0; reason != &operand;) {
    if (reason->text == (truth ? "&&" : "||")) break;
    if (reason->text == "!") truth = !truth;
    reason = is_within(operand, reason->child(0)) ? &reason->child(0) : &reason->child(1);
  }
  return {
      whole.node, whole.value != 0, reason, {beginning_of(trace, *reason, last), last + 1}, last};
}

}  // namespace

std::vector<Decision> decisions_in(const Trace& trace, int frame, EventSpan span) {
  std::vector<Decision> decisions;
  for (std::size_t at = span.begin; at < span.end; ++at) {
    const Event& event = trace.events[at];
    if (event.frame == frame && event.kind == EventKind::Value && is_whole_condition(*event.node)) {
      decisions.push_back(decision_at(trace, at));
    }
  }
  return decisions;
}

Decision inside_helpers(const Trace& trace, const Decision& decision) {
  if (decision.reason->callee == nullptr || decision.last_operand == 0) return decision;
  const Event& before = trace.events[decision.last_operand - 1];
  if (before.kind != EventKind::Leave) return decision;
  const Frame& helper = trace.frame(before.frame);
  const std::vector<Decision> inner = decisions_in(trace, before.frame, {helper.begin, helper.end});
  return inner.empty() ? decision : inside_helpers(trace, inner.back());
}

ForcedValue reversed(const Trace& trace, std::size_t index) {
  const Event& chosen = trace.events[index];
  const std::int64_t earlier =
      std::ranges::count_if(std::span(trace.events).first(index), [&](const Event& event) {
        return event.node == chosen.node && event.kind == EventKind::Value;
      });
  return {chosen.node, earlier, chosen.value == 0 ? 1 : 0};
}

std::vector<const Node*> writers_of(const WatchList& watched, const Slot& slot) {
  std::vector<const Node*> writers;
  const Node* declaration = slot.variable->declaration;
  if (declaration->is(NodeKind::Declarator) &&
      (assigned_value(*declaration) != nullptr || declaration->parent->is(NodeKind::Loop))) {
    writers.push_back(declaration);
  }
  for (const Node* use : slot.variable->uses) {
    if (is_written(*use)) {
      writers.push_back(use);
    } else if (watched.slot_of(*use->parent) == &slot && is_written(*use->parent)) {
      writers.push_back(use->parent);
    }
  }
  return writers;
}

const Event* last_write(const Trace& trace, const Element& element, EventSpan span) {
  for (std::size_t at = span.end; at > span.begin; --at) {
    const Event& event = trace.events[at - 1];
    if (event.kind != EventKind::Value && event.element == element) return &event;
  }
  return nullptr;
}

}  // namespace tempter
