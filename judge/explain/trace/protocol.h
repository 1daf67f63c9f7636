// The file through which a traced program is told what to do, and reports. It is an array of 64-bit
// words that the program maps into its memory, so that what it has reported outlasts a crash. The
// runtimes in runtime/ repeat these numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tempter::trace_protocol {

inline constexpr const char* kFileName = "tempter-trace";

/// The words at the beginning. Those that end in "At" are indices of other words.
enum Header : std::uint8_t {
  kWords,
  /// Where the next event goes. It is past kWords if some had no room.
  kNextEventAt,
  kStopWhenFull,
  /// For each node, 0; or if it is forced, one more than how often it was evaluated.
  kCountersAt,
  /// For each slot, whether it was seen and with which value.
  kSlotsAt,
  /// Triples of node, occasion and value. The node 0 ends them.
  kForcedAt,
  kHeaderWords,
};

/// An event is two words: `kReports * (node or slot) + report`, and a value.
enum Report : std::uint8_t { kEnter, kLeave, kStatement, kChange, kValue, kReports };

}  // namespace tempter::trace_protocol
