// Finds the variable through which one case of an input spoils a later one.
//
// The case is traced alone and after the others, and the two traces are compared up to where they
// part. A suspect is a variable that is read with different values before the case has set it. It
// is confirmed if the output becomes right when each of those reads is forced to its value alone.
#pragma once

#include <functional>

#include "judge/explain/trace/tracer.h"

namespace tempter {

/// The trace of a run, and the event at which the case begins.
struct TracedCase {
  const Trace& trace;
  std::size_t begin = 0;
};

struct LeftOver {
  /// The Value that reads the slot or element, in the run with the earlier cases.
  Event read;
  std::int64_t value_alone = 0;
  /// What last wrote it in an earlier case. Null if that was not seen, as for `scanf("%s")`.
  const Node* writer = nullptr;
  /// What would have set it to `value_alone`, but is in the wrong place or misses this element.
  std::vector<const Node*> resets;
};

/// `input` is that of `after_others`, and `is_right` judges a run on it.
std::optional<LeftOver> find_left_over(const Tracer& tracer, const std::string& input,
                                       TracedCase after_others, TracedCase alone,
                                       const std::function<bool(const RunResult&)>& is_right);

}  // namespace tempter
