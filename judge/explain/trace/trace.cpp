#include "judge/explain/trace/trace.h"

namespace tempter {

SlotValues::SlotValues(const Trace& trace, std::size_t index) {
  for (std::size_t at = 0; at < index && at < trace.events.size(); ++at) follow(trace.events[at]);
}

void SlotValues::follow(const Event& event) {
  if (event.kind != EventKind::Change) return;
  const auto id = static_cast<std::size_t>(event.slot->id);
  if (id >= values_.size()) values_.resize(id + 1);
  values_[id] = event.value;
}

std::optional<std::int64_t> SlotValues::operator[](const Slot& slot) const {
  const auto id = static_cast<std::size_t>(slot.id);
  return id < values_.size() ? values_[id] : std::nullopt;
}

}  // namespace tempter
