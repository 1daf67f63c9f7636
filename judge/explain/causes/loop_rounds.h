// Follows one loop through a trace.
#pragma once

#include <string>
#include <vector>

#include "judge/explain/evidence.h"
#include "judge/explain/trace/trace.h"

namespace tempter {

using NamedValues = std::vector<std::pair<std::string, std::int64_t>>;

/// The last time that a loop ran in one frame.
struct LoopRun {
  /// The event at which each round began.
  std::vector<std::size_t> rounds;
  /// The last of its statements to begin in that frame, or the loop itself.
  const Node* last_statement = nullptr;
  /// The event of the next statement outside it, or the end of the frame.
  std::size_t end = 0;
};

LoopRun last_run_of(const Trace& trace, const Node& loop, int frame);

/// The last statement to begin in `frame`, or null.
const Node* last_statement_in(const Trace& trace, int frame);

/// The frames that had not returned when the trace ended, outermost first.
std::vector<int> open_frames(const Trace& trace);

/// What each variable of `condition` held when it was last read there, before the event `end`.
NamedValues values_read_in(const Trace& trace, const Node& condition, std::size_t end);

}  // namespace tempter
