// Everything that describes the commands, made from their table.
#pragma once

#include "cli/options/command.h"

namespace tempter {

std::string overview_help(std::span<const Subcommand> commands);
std::string command_help(const Subcommand& command);

std::string manual_page(std::span<const Subcommand> commands);
std::string bash_completion(std::span<const Subcommand> commands);
/// docs/commands.md.
std::string markdown_reference(std::span<const Subcommand> commands);

}  // namespace tempter
