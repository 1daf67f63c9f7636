// What the fork server inside a submission and the ForkServer that drives it share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/process/launch_protocol.h"

namespace tempter::fork_server {

// Both processes get these descriptors. For each byte on the socket the server runs the program
// once, and answers with a Reply.
inline constexpr int kSocket = kFirstSharedDescriptor;
inline constexpr int kTrace = kSocket + 1;
inline constexpr int kInput = kSocket + 2;
inline constexpr int kOutput = kSocket + 3;
inline constexpr int kSwitches = kSocket + 4;
inline constexpr int kEndOfDescriptors = kSocket + 5;

struct Reply {
  int wait_status;
  double cpu_seconds;
  std::uint64_t peak_bytes;
};

using Switches = std::array<std::uint8_t, 1 << 16>;

inline constexpr std::size_t kBlockSlots = 1 << 14;
inline constexpr std::size_t kComparisonSlots = 1 << 12;

/// One comparison in the source, over one run.
struct Comparison {
  std::uint32_t times;
  std::uint32_t least_gap;
  /// What it compares with, if that is a constant.
  std::uint32_t constant;
  /// The most operands that were equal in its block, up to and including its own.
  std::uint32_t equalities;
};

/// The program can write all of this, so it only steers the search. It decides no verdict.
struct Trace {
  // Set before a run. The run ends once `work` passes the limit, or its CPU time the other limit
  // if that is not 0.
  std::uint64_t work_limit;
  std::int64_t cpu_microseconds;

  bool ran_out_of_time;
  /// Basic blocks entered.
  std::uint64_t work;
  std::uint8_t blocks[kBlockSlots];
  Comparison comparisons[kComparisonSlots];
};

}  // namespace tempter::fork_server
