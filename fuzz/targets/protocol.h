// What a fuzz target and `tempter` tell each other. Every setting is optional, so that a target
// also runs alone, like any libFuzzer binary.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "oracle/mismatch.h"
#include "oracle/tally.h"

namespace tempter {

// Environment variables.
inline constexpr const char* kInjectVariable = "TEMPTER_INJECT";
inline constexpr const char* kMaxSideVariable = "TEMPTER_MAX_SIDE";
inline constexpr const char* kCaseTimeoutVariable = "TEMPTER_CASE_TIMEOUT_MS";
inline constexpr const char* kStatusVariable = "TEMPTER_STATUS_FD";

/// CPU time for one case. Work budgets keep an honest case some twenty times below it.
inline constexpr int kCaseTimeoutMilliseconds = 1000;
inline constexpr std::size_t kMaxInputBytes = 1 << 16;

/// A target that sees a failure notes it in its TargetStatus, writes this marker and a few words
/// for a person who runs it alone, and aborts.
inline constexpr std::string_view kFailureMarker = "tempter-failure: ";

/// A failure that the target saw for itself. It has none of these after a crash.
struct NoticedFailure {
  /// The culprit's slot is Tally::running.
  std::optional<Mistake> mistake;
  std::array<char, 32> parser_rule{};
  bool timed_out = false;
};

/// Kept in shared memory, so that it outlives a crash and does not depend on the disk.
struct TargetStatus {
  Tally tally;
  NoticedFailure noticed;
  std::uint32_t input_size = 0;
  std::array<char, kMaxInputBytes> input{};

  std::string_view current_input() const { return {input.data(), input_size}; }
};

}  // namespace tempter
