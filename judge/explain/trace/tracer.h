// A copy of a program that reports what it does. It is built once, and then run on any input.
#pragma once

#include <memory>

#include "judge/explain/trace/trace.h"
#include "judge/explain/trace/watch_list.h"
#include "judge/run/program.h"

namespace tempter {

/// Makes an expression that is reported give another value, to test what depends on it.
struct ForcedValue {
  static constexpr std::int64_t kEveryTime = -1;

  const Node* node = nullptr;
  /// Which of its evaluations, from 0.
  std::int64_t occasion = kEveryTime;
  std::int64_t value = 0;
};

struct TraceOptions {
  /// A search takes some 300 for each cell that it enters. At most Tracer::kMaxEvents.
  std::size_t max_events = 200'000;
  /// Ends the run when it has no more room for events, which suits a run that may never end.
  bool stop_when_full = false;
  /// At most Tracer::kMaxForcedValues.
  std::vector<ForcedValue> forced;
};

class Tracer {
 public:
  static constexpr std::size_t kMaxEvents = 800'000;
  static constexpr std::size_t kMaxForcedValues = 1000;

  /// Null if the copy cannot be built. `outline` must outlive the tracer.
  static std::unique_ptr<Tracer> build(const Program& program, const Outline& outline);

  /// In a fresh process, within the program's time limit. May be called from several threads.
  /// Throws HarnessError if the machine keeps killing the run.
  Trace run(std::string_view input, const TraceOptions& options = {}) const;

  const Outline& outline() const { return watched_.outline(); }
  const WatchList& watched() const { return watched_; }
  const std::vector<Slot>& slots() const { return watched_.slots(); }

 private:
  Tracer(const Outline& outline, bool with_parts) : watched_(outline, with_parts) {}

  WatchList watched_;
  std::unique_ptr<Program> copy_;
};

}  // namespace tempter
