// Running a program that has been built.
#include <algorithm>
#include <csignal>

#include "base/sandbox/sandbox.h"
#include "base/sandbox/trouble.h"
#include "base/scan.h"
#include "judge/run/program.h"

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
  // Twice the limit, as an overflowing stack or a full Java heap is itself a little above it.
  const auto far_over_memory = [&](const RunResult& run) {
    return !sanitized_ && run.peak_bytes > 2 * memory_limit();
  };
  ResourceLimits limits;
  const auto attempt = [&](int watched_signal) {
    const ScratchFolder working_folder(folder().parent_path());
    Command once = command(working_folder.path(), cpu_seconds, expected_output_bytes);
    once.input = input;
    once.watched_signal = watched_signal;
    limits = once.limits;
    RunResult result = tempter::run(once);
    // A machine with little memory kills it before the launcher does. It has earned MLE anyway.
    if (result.ending == Ending::Signalled && result.code == SIGKILL && far_over_memory(result)) {
      result.ending = Ending::MemoryLimit;
    }
    return result;
  };
  RunResult result = run_without_trouble(attempt, [&](const RunResult& run) {
    if (far_over_memory(run)) return Trouble();
    if (Trouble trouble = trouble_in_loading(run, limits, executable())) return trouble;
    return trouble_in_program(run, limits, language_.out_of_memory_text);
  });
  if (!language_.compile.empty()) {
    replace_all(result.errors, (folder() / recipe_.file_name).string(), name_in_errors());
    // A frame of Java's has the bare name.
    replace_all(result.errors, "(" + recipe_.file_name + ":", "(" + name_in_errors() + ":");
  }
  return result;
}

std::string Program::name_in_errors() const {
  return language_.prints_stack_traces ? fs::path(file_name()).filename().string()
                                       : recipe_.file_name;
}

}  // namespace tempter
