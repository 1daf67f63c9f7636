#include "judge/explain/trace/left_over.h"

#include <algorithm>
#include <map>
#include <span>

#include "judge/explain/outline/queries.h"
#include "judge/explain/trace/decisions.h"

namespace tempter {
namespace {

/// Each costs a run.
constexpr std::size_t kMaxLeftOverSuspects = 4;

bool read_the_same_variable(const Event& a, const Event& b) {
  return a.kind == EventKind::Value && a.slot == b.slot && a.element.array == b.element.array;
}

/// The last of the writers of `slot` whose statement began within `span`. With `only_afresh`, those
/// that build on the old value, such as `walls++`, do not count.
const Node* last_writer(const Tracer& tracer, const Trace& trace, const Slot& slot, EventSpan span,
                        bool only_afresh) {
  const std::vector<const Node*> writers = writers_of(tracer.watched(), slot);
  for (std::size_t at = span.end; at > span.begin; --at) {
    const Event& event = trace.events[at - 1];
    if (event.kind != EventKind::Statement) continue;
    for (const Node* writer : writers) {
      const std::string& change = writer->parent->text;
      const bool builds_on = change == "++" || change == "--" ||
                             (writer->parent->is(NodeKind::Assignment) && change != "=");
      const Node* statement = statement_of(*writer);
      // The declaration that starts a loop is reported as the loop.
      const bool ran =
          statement == event.node || (statement != nullptr && statement->parent == event.node &&
                                      statement->is(NodeKind::Declaration));
      if (ran && !(only_afresh && builds_on)) return writer;
    }
  }
  return nullptr;
}

bool was_set_by_case(const Tracer& tracer, TracedCase run, std::size_t index) {
  const Event& read = run.trace.events[index];
  if (read.slot == nullptr)
    return last_write(run.trace, read.element, {run.begin, index}) != nullptr;
  return read.slot->variable->storage == Storage::Parameter ||
         last_writer(tracer, run.trace, *read.slot, {run.begin, index}, true) != nullptr;
}

std::vector<LeftOver> suspects(const Tracer& tracer, TracedCase after_others, TracedCase alone) {
  const auto next = [](const Trace& trace, std::size_t at) {
    while (at < trace.events.size() && trace.events[at].kind == EventKind::Change) ++at;
    return at;
  };
  std::vector<LeftOver> found;
  std::size_t here = after_others.begin;
  std::size_t there = alone.begin;
  for (; here < after_others.trace.events.size() && there < alone.trace.events.size();
       here = next(after_others.trace, here + 1), there = next(alone.trace, there + 1)) {
    const Event& read = after_others.trace.events[here];
    const Event& fresh = alone.trace.events[there];
    if (read.node != fresh.node || read.kind != fresh.kind) break;
    const bool is_read =
        read.kind == EventKind::Value && (read.slot != nullptr || read.element.array != nullptr);
    if (!is_read || read.value == fresh.value || read.element != fresh.element ||
        was_set_by_case(tracer, after_others, here)) {
      continue;
    }
    // The difference that is read last is the likeliest to have parted the runs.
    std::erase_if(found,
                  [&](const LeftOver& old) { return read_the_same_variable(old.read, read); });
    found.insert(found.begin(), {.read = read, .value_alone = fresh.value});
  }
  found.resize(std::min(found.size(), kMaxLeftOverSuspects));
  return found;
}

std::vector<ForcedValue> reads_as_alone(const Event& suspect, TracedCase after_others,
                                        TracedCase alone) {
  std::map<const Node*, std::int64_t> occasions;
  for (const Event& event : std::span(after_others.trace.events).first(after_others.begin)) {
    if (event.kind == EventKind::Value) ++occasions[event.node];
  }
  std::vector<ForcedValue> forced;
  for (const Event& event : std::span(alone.trace.events).subspan(alone.begin)) {
    if (read_the_same_variable(event, suspect)) {
      forced.push_back({event.node, occasions[event.node]++, event.value});
    }
  }
  return forced;
}

std::vector<const Node*> resets_of(const Tracer& tracer, const LeftOver& left) {
  const Event& read = left.read;
  const Variable& variable =
      read.slot != nullptr ? *read.slot->variable : *read.element.array->variable;
  std::vector<const Node*> resets;
  for (const Node* use : variable.uses) {
    const Node* target = use;
    while (target->parent->is(NodeKind::Index) || target->parent->is(NodeKind::Member))
      target = target->parent;
    const Node* value = assigned_value(*target);
    const bool is_it = tracer.watched().slot_of(*target) == read.slot &&
                       tracer.watched().array_of(*target) == read.element.array;
    const Node& user = *target->parent;
    const bool fills = user.is(NodeKind::Call) && user.callee == nullptr &&
                       (user.text == "memset" || user.text.starts_with("fill"));
    if (fills || (is_it && value != nullptr && value->value == left.value_alone))
      resets.push_back(target);
  }
  return resets;
}

}  // namespace

std::optional<LeftOver> find_left_over(const Tracer& tracer, const std::string& input,
                                       TracedCase after_others, TracedCase alone,
                                       const std::function<bool(const RunResult&)>& is_right) {
  for (LeftOver& left : suspects(tracer, after_others, alone)) {
    const TraceOptions options{.max_events = 0,
                               .forced = reads_as_alone(left.read, after_others, alone)};
    if (!is_right(tracer.run(input, options).run)) continue;
    const EventSpan earlier{0, after_others.begin};
    if (left.read.slot != nullptr) {
      left.writer = last_writer(tracer, after_others.trace, *left.read.slot, earlier, false);
    } else if (const Event* write = last_write(after_others.trace, left.read.element, earlier)) {
      left.writer = write->node;
    }
    left.resets = resets_of(tracer, left);
    return left;
  }
  return std::nullopt;
}

}  // namespace tempter
