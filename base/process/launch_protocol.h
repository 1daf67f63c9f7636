// What passes between the process runner and its helper, tempter-launch.
//
// The helper exists because a child's peak memory includes that of the process it was forked from,
// and because it can still kill the child after Tempter itself was killed.
#pragma once

#include <array>
#include <cstdint>

namespace tempter {

inline constexpr std::uint64_t kUnlimited = ~std::uint64_t{0};

/// Zero leaves a limit as Tempter has it. None can be above the hard limit that Tempter has.
struct ResourceLimits {
  double cpu_seconds = 0;
  /// Time spent waiting for a core does not count, so a busy machine changes no verdict.
  double wall_seconds = 0;
  std::uint64_t resident_bytes = 0;
  std::uint64_t address_space_bytes = 0;
  std::uint64_t stack_bytes = 0;
  std::uint64_t output_bytes = 0;
  std::uint64_t file_bytes = 0;
};

enum class Profile : std::uint8_t {
  Unconfined,
  /// May start programs, as a compiler driver must.
  Compile,
  Run,
  /// As Run, and may read its own entry in /proc, as sanitizers and the JVM must.
  Inspect,
  /// As Run, and may have one copy of itself at a time.
  ForkServer,
};

/// Sent over the control socket. Paths go as arguments: `r PATH` to read, `w PATH` to write,
/// `e NAME=VALUE` for the environment, and `-- COMMAND...` last.
struct LaunchRequest {
  ResourceLimits limits;
  Profile profile = Profile::Unconfined;
  bool fixed_addresses = false;
  int shared_descriptors = 0;
  int watched_signal = 0;
};

enum class Ending : std::uint8_t {
  Exited,
  Signalled,
  CpuLimit,
  WallLimit,
  MemoryLimit,
  OutputLimit,
  /// The runner asked for it.
  Stopped,
  NotStarted,
};

struct LaunchResult {
  Ending ending = Ending::NotStarted;
  /// The exit status or the signal.
  int code = 0;
  double cpu_seconds = 0;
  /// Wall time, less the time spent waiting for a core.
  double busy_seconds = 0;
  std::uint64_t peak_bytes = 0;
  /// It met the wall limit only because the machine left it waiting.
  bool starved = false;
  /// It was ended at its own attempt to send `LaunchRequest::watched_signal`.
  bool sent_watched_signal = false;
  /// Fixed addresses were asked for and refused, as Docker does by default.
  bool addresses_stayed_random = false;
  std::array<char, 512> start_error{};
};

/// Closing the runner's end, as its death does, stops the child.
inline constexpr int kControlDescriptor = 3;
/// Where the child finds the descriptors that it was given.
inline constexpr int kFirstSharedDescriptor = 4;

}  // namespace tempter
