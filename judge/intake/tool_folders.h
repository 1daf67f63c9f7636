// The folders that tools leave in a project. They hold programs that are nobody's solution.
#pragma once

#include <functional>

#include "base/files.h"

namespace tempter {

/// Whether a build tool, an IDE or a Python environment made `folder`. `exists` says whether there
/// is a file or a folder with that path.
bool is_made_by_a_tool(const fs::path& folder, const std::function<bool(const fs::path&)>& exists);

inline constexpr const char* kMadeByATool = "a folder that a build tool or an IDE made";

}  // namespace tempter
