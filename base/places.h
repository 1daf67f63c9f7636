// Where a path leads, whatever its spelling and its links, and what is there.
#pragma once

#include "base/files.h"

namespace tempter {

/// The absolute path, without a link or a dot, of the file that writing to `path` would change or
/// make. Neither it nor its folders need exist.
fs::path real_place(const fs::path& path);

/// Whether `place` is `folder` or lies below it. Both are real places.
bool is_within(const fs::path& place, const fs::path& folder);

/// `place` if it exists, and otherwise the nearest of its folders that does.
fs::path nearest_existing(fs::path place);

/// Enough of a file to tell whose it is. It is empty unless that is a regular file that can be
/// read.
std::string beginning_of(const fs::path& file);

}  // namespace tempter
