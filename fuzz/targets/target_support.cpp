#include "fuzz/targets/target_support.h"

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/shared_memory.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

int number_setting(const char* variable, int fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr ? static_cast<int>(std::strtol(value, nullptr, 10)) : fallback;
}

/// CPU time, so that a busy machine raises no false alarm.
void set_watchdog(int milliseconds) {
  const itimerval timer{{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000L}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void on_watchdog(int /*signal*/) {
  target_status().noticed.timed_out = true;
  abort_with("timeout");
}

}  // namespace

int max_side_setting() {
  static const int side = std::clamp(number_setting(kMaxSideVariable, limits::kMaxLegalSide),
                                     limits::kMinLegalSide, limits::kMaxSide);
  return side;
}

TargetStatus& target_status() {
  static TargetStatus unshared;
  static const int descriptor = number_setting(kStatusVariable, -1);
  static TargetStatus* const status =
      descriptor < 0 ? &unshared : SharedMemory<TargetStatus>::attach(descriptor);
  return *status;
}

void begin_input(std::string_view input) {
  TargetStatus& status = target_status();
  ++status.tally.inputs;
  status.input_size = input.copy(status.input.data(), status.input.size());
}

void restart_watchdog() {
  static const int milliseconds = [] {
    std::signal(SIGVTALRM, on_watchdog);
    return number_setting(kCaseTimeoutVariable, kCaseTimeoutMilliseconds);
  }();
  set_watchdog(milliseconds);
}

void stop_watchdog() { set_watchdog(0); }

void abort_with(std::string_view words) {
  // Only write and abort, as the watchdog calls this from a signal handler.
  for (const std::string_view part : {{"\n"}, kFailureMarker, words, {"\n"}}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  std::abort();
}

std::size_t print_into(Cases cases, std::uint8_t* data, std::size_t max_size) {
  std::string text = print_cases(cases);
  while (text.size() > max_size && !cases.empty()) {
    cases.resize(cases.size() / 2);
    text = print_cases(cases);
  }
  return text.copy(reinterpret_cast<char*>(data), max_size);
}

}  // namespace tempter
