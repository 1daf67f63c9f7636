#pragma once

namespace tempter {

/// Turns SIGINT, SIGTERM and SIGHUP into a flag, so that work unwinds and cleans up after itself.
/// A second signal ends the process at once.
void catch_interrupts();

/// For work that leaves nothing to clean up.
void exit_on_interrupt();

bool interrupted();
void throw_if_interrupted();

/// While it lives, a signal that has already come is not seen, so that results can be finished.
class PostponedInterrupt {
 public:
  PostponedInterrupt();
  ~PostponedInterrupt();
  PostponedInterrupt(const PostponedInterrupt&) = delete;
  PostponedInterrupt& operator=(const PostponedInterrupt&) = delete;
};

}  // namespace tempter
