#pragma once

#include <cstdint>
#include <span>

#include "judge/explain/trace/trace.h"
#include "judge/explain/trace/watch_list.h"

namespace tempter {

/// The events and frames that a runtime's reports stand for. The program could write anything
/// there, so they end at the first that makes no sense.
Trace read_reports(const WatchList& watched, std::span<const std::int64_t> words);

}  // namespace tempter
