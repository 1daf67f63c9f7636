// The traced run of one maze, seen as a search.
#pragma once

#include <optional>
#include <vector>

#include "judge/explain/trace/tracer.h"
#include "solvers/maze.h"

namespace tempter {

/// One call of the search function.
struct Visit {
  int frame = 0;
  /// The index of the visit that made it, or -1.
  int parent = -1;
  int depth = 0;
  /// The statement that made it, and the slots as they were before that statement.
  const Node* call = nullptr;
  SlotValues at_call;
  /// Before its first statement.
  SlotValues at_entry;
};

struct WatchedCase {
  Maze maze;
  Trace trace;
  /// The events from here on belong to `maze`, and the earlier ones to the cases before it.
  std::size_t begin = 0;
  /// In the order in which they begin.
  std::vector<Visit> visits;
  /// For each frame, the index of the visit during which it runs, or -1.
  std::vector<int> visit_of_frame;

  void find_visits(const Node* search);
  const Visit& visit(int index) const { return visits.at(static_cast<std::size_t>(index)); }
  int visit_at(const Event& event) const {
    return visit_of_frame[static_cast<std::size_t>(event.frame)];
  }
  /// Where the first visit begins, or the end of the trace.
  std::size_t search_begin() const {
    return visits.empty() ? trace.events.size() : trace.frame(visits[0].frame).begin;
  }
  /// The last answer that it printed, in whatever letters.
  std::optional<bool> answer() const;
};

/// Where each round of `loop` begins.
std::vector<std::size_t> rounds_of(const Trace& trace, const Node& loop);

}  // namespace tempter
