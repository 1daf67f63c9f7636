#include "judge/maze/walk/watched_case.h"

#include <algorithm>
#include <cctype>

#include "judge/explain/outline/queries.h"

namespace tempter {

void WatchedCase::find_visits(const Node* search) {
  visits.clear();
  visit_of_frame.assign(trace.frames.size(), -1);
  std::vector<const Node*> statement_of_frame(trace.frames.size());
  SlotValues values;
  for (std::size_t at = 0; at < trace.events.size(); ++at) {
    const Event& event = trace.events[at];
    const auto frame = static_cast<std::size_t>(event.frame);
    values.follow(event);
    if (event.kind == EventKind::Enter) {
      const auto caller = static_cast<std::size_t>(trace.frames[frame].parent);
      const int parent = visit_of_frame[frame] = visit_of_frame[caller];
      if (event.node != search || at < begin) continue;
      visit_of_frame[frame] = static_cast<int>(visits.size());
      visits.push_back({.frame = event.frame,
                        .parent = parent,
                        .depth = parent < 0 ? 0 : visit(parent).depth + 1,
                        .call = statement_of_frame[caller],
                        .at_call = values});
    } else if (event.kind == EventKind::Statement) {
      const bool is_first = statement_of_frame[frame] == nullptr;
      if (is_first && !visits.empty() && visits.back().frame == event.frame) {
        visits.back().at_entry = values;
      }
      statement_of_frame[frame] = event.node;
    }
  }
  // The trace may end before the last of them has shown its values.
  if (!visits.empty() &&
      statement_of_frame[static_cast<std::size_t>(visits.back().frame)] == nullptr) {
    std::ranges::replace(visit_of_frame, static_cast<int>(visits.size()) - 1, visits.back().parent);
    visits.pop_back();
  }
}

std::optional<bool> WatchedCase::answer() const {
  std::string output = trace.run.output;
  std::ranges::transform(output, output.begin(), [](unsigned char c) { return std::toupper(c); });
  const std::size_t yes = output.rfind("YES");
  const std::size_t no = output.rfind("NO");
  if (yes == no) return std::nullopt;
  return no == std::string::npos || (yes != std::string::npos && yes > no);
}

std::vector<std::size_t> rounds_of(const Trace& trace, const Node& loop) {
  std::vector<std::size_t> rounds;
  const Node* first = nullptr;
  for (std::size_t at = 0; at < trace.events.size(); ++at) {
    const Event& event = trace.events[at];
    if (event.kind != EventKind::Statement) continue;
    if (first == nullptr && is_within(*event.node, body_of(loop))) first = event.node;
    if (event.node == first) rounds.push_back(at);
  }
  return rounds;
}

}  // namespace tempter
