// One file a command, each with its entry in the option table.
#pragma once

#include "cli/options/command.h"

namespace tempter {

Subcommand check_command();
Subcommand fix_command();
Subcommand fuzz_command();
Subcommand replay_command();
Subcommand shrink_command();
Subcommand solve_command();
Subcommand prove_command();
Subcommand sweep_command();
Subcommand faults_command();
Subcommand gen_command();
Subcommand infer_command();
Subcommand validate_command();
Subcommand export_command();
Subcommand audit_command();
Subcommand merge_command();

/// Runs the command that `words` name, and turns any error into a message and a status.
ExitStatus run_command_line(const std::vector<std::string>& words);

/// For a run that has ended. A finding outranks a failure to store it, which is reported here.
ExitStatus status_after(bool found, const std::vector<std::string>& storage_errors);

}  // namespace tempter
