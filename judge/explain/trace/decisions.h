// Questions about why a traced run went the way it did.
#pragma once

#include <vector>

#include "judge/explain/trace/tracer.h"

namespace tempter {

/// Indices into Trace::events, without `end`.
struct EventSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One evaluation of a whole condition, or of a comparison that is returned or stored.
struct Decision {
  const Node* condition = nullptr;
  bool outcome = false;
  /// The operands that settle it: all of `a && b` if that is true, and only one if it is false.
  const Node* reason = nullptr;
  /// The events of `reason`, with those of the calls in it. The last operand that was evaluated has
  /// its Value at `last_operand`.
  EventSpan events;
  std::size_t last_operand = 0;
};

/// Those that `frame` itself makes within `span`, in order.
std::vector<Decision> decisions_in(const Trace& trace, int frame, EventSpan span);

/// If the reason is only a call, such as `inside(x, y)`, the last decision of that call.
Decision inside_helpers(const Trace& trace, const Decision& decision);

/// Makes the Value at `index` come out the other way in another run on the same input.
ForcedValue reversed(const Trace& trace, std::size_t index);

/// The expressions and declarators that give `slot` a value, in the order of the source.
std::vector<const Node*> writers_of(const WatchList& watched, const Slot& slot);

/// The last event in `span` that writes `element`, or null.
const Event* last_write(const Trace& trace, const Element& element, EventSpan span);

}  // namespace tempter
