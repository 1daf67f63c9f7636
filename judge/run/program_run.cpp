// The limits within which a program is run.
#include <algorithm>

#include "base/sandbox/sandbox.h"
#include "judge/run/program.h"
#include "judge/run/runner.h"

namespace tempter {

std::uint64_t output_limit(std::size_t expected_bytes) {
  // A right answer may be longer than the expected one, by its line ends, blanks or decimals.
  constexpr std::uint64_t kRoomForLayout = 4;
  return (kRoomForLayout * expected_bytes / kOutputLimitBytes + 1) * kOutputLimitBytes;
}

Command Program::command(const fs::path& folder, double cpu_seconds,
                         std::size_t expected_output_bytes) const {
  const Profile profile = sanitized_ ? Profile::Inspect : language_.profile;
  Command command = contained_command(run_arguments_, folder, profile, options_.sandbox);
  command.readable.push_back(this->folder());
  // The memory caps only protect the machine. MLE is judged afterwards, from the peak, so that a
  // stack overflow gets to crash.
  command.limits = {.cpu_seconds = cpu_seconds + 0.01,
                    .wall_seconds = 2 * cpu_seconds + 1,
                    .resident_bytes = 4 * memory_limit() + megabytes(256),
                    .address_space_bytes = 4 * memory_limit() + megabytes(64 << 10),
                    .stack_bytes = stack_limit(),
                    .output_bytes = output_limit(expected_output_bytes),
                    .file_bytes = 15 * kOutputLimitBytes + output_limit(expected_output_bytes)};
  if (sanitized_) {
    command.limits.address_space_bytes = kUnlimited;  // ASan reserves terabytes
    command.limits.resident_bytes += megabytes(kSanitizerMemoryMb);
    command.limits.stack_bytes = std::min(8 * stack_limit(), megabytes(1024));
    command.fixed_addresses = true;
    command.environment.emplace_back(
        "ASAN_OPTIONS=symbolize=0:detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb="
        "16");
    command.environment.emplace_back("UBSAN_OPTIONS=symbolize=0:print_stacktrace=1");
  }
  return command;
}

RunResult Program::run(std::string_view input, double cpu_seconds,
                       std::size_t expected_output_bytes) const {
  return Runner(*this).fresh({input, cpu_seconds, expected_output_bytes});
}

std::string Program::name_in_errors() const {
  return language_.prints_stack_traces ? fs::path(file_name()).filename().string()
                                       : recipe_.file_name;
}

}  // namespace tempter
