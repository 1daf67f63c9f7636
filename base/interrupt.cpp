#include "base/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "base/errors.h"

namespace tempter {
namespace {

std::atomic<std::time_t> first_signal_time{0};
std::atomic<bool> is_postponed{false};

void on_signal(int /*signal*/) {
  // One Ctrl-C can arrive twice, directly and through a wrapper such as `timeout`.
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  if (!first_signal_time.compare_exchange_strong(first, now) && now > first + 1) _exit(130);
}

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;  // without SA_RESTART, so that a blocked read returns
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void catch_interrupts() { handle_interrupts(on_signal); }

void exit_on_interrupt() {
  handle_interrupts([](int /*signal*/) { _exit(130); });
}

bool interrupted() {
  return first_signal_time.load(std::memory_order_relaxed) != 0 && !is_postponed;
}

PostponedInterrupt::PostponedInterrupt() { is_postponed = interrupted(); }
PostponedInterrupt::~PostponedInterrupt() { is_postponed = false; }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

}  // namespace tempter
