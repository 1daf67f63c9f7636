// What the libFuzzer targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "fuzz/targets/protocol.h"
#include "solvers/maze.h"

namespace tempter {

/// libFuzzer's return value for an input that must not join the corpus.
inline constexpr int kRejectInput = -1;

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

int max_side_setting();

TargetStatus& target_status();
/// Counts the input and keeps a copy for the parent.
void begin_input(std::string_view input);

/// Reports a timeout unless called again, or `stop_watchdog` is, within the time for one case.
void restart_watchdog();
void stop_watchdog();

/// Call it once the failure is in `target_status().noticed`.
[[noreturn]] void abort_with(std::string_view words);

/// Writes as many of `cases` as fit, for a custom mutator. Returns the size.
std::size_t print_into(Cases cases, std::uint8_t* data, std::size_t max_size);

}  // namespace tempter
