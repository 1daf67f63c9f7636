// The names of files whose encoding nobody has stated, as in most zip archives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// Whether a name is UTF-8, and not only valid as that by chance.
bool is_plainly_utf8(std::string_view part);

/// `paths` in UTF-8. One encoding is chosen for all of them, because a short name is often valid in
/// several: the one of UTF-8, GBK, Big5, code page 850 and Windows-1252 in which they look least
/// odd. A part of a path that is plainly UTF-8, or is not valid in that encoding, is read by
/// itself.
std::vector<std::string> decoded_paths(const std::vector<std::string>& paths);

}  // namespace tempter
