#pragma once

#include <sys/types.h>

#include "base/process/launch_protocol.h"
#include "base/process/launcher/fork_gate.h"

namespace tempter {

/// Watches `child` until it ends, passes a limit or the runner hangs up, and then kills all that it
/// started. SIGCHLD and SIGTERM must have been blocked since before the fork.
LaunchResult supervise(pid_t child, const LaunchRequest& request, ForkGate& gate);

}  // namespace tempter
