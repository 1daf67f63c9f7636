#pragma once

namespace tempter {

/// Turns SIGINT, SIGTERM and SIGHUP into a flag, so that work unwinds and cleans up after itself.
/// A second signal ends the process at once.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

}  // namespace tempter
