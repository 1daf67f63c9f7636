// Zip archives, as course platforms export them and as DOMjudge imports them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace tempter {

struct ArchiveEntry {
  /// As in the archive, in UTF-8.
  std::string name;
  /// Its copy, under a name of our choosing. Empty for a link, or if `problem` says why.
  fs::path file;
  std::string problem;
};

/// Sorted by name. Throws InputError for an archive that is damaged, is past the limits in
/// limits.h, or has a path that leads out of it.
std::vector<ArchiveEntry> unpack_zip(const fs::path& archive, const fs::path& folder);

/// The same bytes for the same files, which are given by name.
void write_zip(const fs::path& archive, const std::map<std::string, std::string>& files);

}  // namespace tempter
