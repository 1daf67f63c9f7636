// Keeps what would be the same for every submission, such as a precompiled <iostream>, in
// $XDG_CACHE_HOME/tempter or ~/.cache/tempter. No submission has a part in making any of it, and
// none can write there. It only saves time, so the folder may be deleted at any moment.
#pragma once

#include <functional>
#include <optional>

#include "base/files.h"

namespace tempter {

/// A scratch folder stands in for it where the user has none that can be used.
const fs::path& tool_cache_root();

/// A folder beside it that no compiler or program can read, for what must stay the user's own. It
/// is emptied of what has not been used for a month.
const fs::path& private_cache_root();

/// Changes when `tool` does, or the system's headers or packages.
std::string stamp_of_tool(const fs::path& tool);

/// The folder `name`, which `make` fills if that was not yet done, or if `tool` or the system's
/// headers have changed since. Nothing if that fails. May be called from several processes.
std::optional<fs::path> cached_folder(const std::string& name, const fs::path& tool,
                                      const std::function<bool(const fs::path&)>& make);

}  // namespace tempter
