// --config: options that are typed once, for all commands.
#pragma once

#include <span>

#include "cli/options/arguments.h"

namespace tempter {

/// A path in it is taken from the file's own folder. Throws InputError, with the line, for what is
/// an option of no command.
Arguments::Values settings_in(const fs::path& file, std::span<const Subcommand> commands);

}  // namespace tempter
