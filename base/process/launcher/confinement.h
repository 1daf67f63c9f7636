// The launcher's child shuts itself in with these, just before it becomes the program. Each throws
// std::system_error. docs/containment.md has the threat model.
#pragma once

#include <string>
#include <vector>

#include "base/process/launch_protocol.h"

namespace tempter {

/// Landlock. Paths that do not exist are passed over.
void restrict_files(const std::vector<const char*>& readable,
                    const std::vector<const char*>& writable);

/// Gives up root's capabilities, and installs the seccomp allowlist. Unless the profile may start
/// programs, execve works only with the very pointer `program`: once, for the launch itself.
void restrict_system_calls(Profile profile, const char* program);

/// Makes each fork wait for an answer on the descriptor that is returned, and refuses all signals,
/// since a copy's signal to "itself" would reach its server. Negative if the kernel cannot.
int listen_for_forks();

/// Ends the program with SIGSYS when it tries to send `signal`. Does nothing without seccomp.
void watch_for_signal(int signal);

/// Makes every request for another stack limit succeed and change nothing. Does nothing without
/// seccomp.
void ignore_stack_requests();

/// Throws for errno unless `succeeded`.
void require(bool succeeded, const std::string& what);

}  // namespace tempter
