// Lets a fork server have one copy of itself at a time, and lets no copy fork. The server lives
// inside the submission, whose own code can run first, so the launcher decides each fork.
#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>

namespace tempter {

class ForkGate {
 public:
  /// Made before the launcher forks. Unless `is_wanted`, it does nothing.
  explicit ForkGate(bool is_wanted);

  /// In the child, before its allowlist. Does nothing where the kernel has no room for another
  /// seccomp listener, as in some containers.
  void submit_to() const;
  /// In the launcher.
  void take_charge_of(pid_t server);

  pollfd requests() const { return {listener_, POLLIN, 0}; }
  /// Takes what `poll` said of `requests`.
  void answer(short events);

 private:
  /// The launcher's end and the child's, over which the listener is handed up.
  std::array<int, 2> ends_{-1, -1};
  pid_t server_ = 0;
  int listener_ = -1;
  int children_file_ = -1;
};

}  // namespace tempter
