// Archives, as students and course platforms make them and as DOMjudge imports them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace tempter {

/// `name` without its ending, such as ".zip" or ".tar.gz". All of it, if it is no archive's.
std::string_view without_archive_ending(std::string_view name);

struct ArchiveEntry {
  /// As in the archive, in UTF-8.
  std::string name;
  /// Its copy, under a name of our choosing. Empty for a link, or if `problem` says why.
  fs::path file;
  std::string problem;
  /// Why it was not worth unpacking.
  std::string left_out;
};

/// What an archive may unpack to, together with those inside it.
struct ArchiveBudget {
  std::int64_t entries = limits::kMaxUnpackedEntries;
  std::uint64_t bytes = std::uint64_t{limits::kMaxUnpackedMb} << 20;

  /// For each of `count` archives. Equal shares keep one student's from costing another anything.
  ArchiveBudget share_of(std::int64_t count) const {
    return count < 2 ? *this
                     : ArchiveBudget{entries / count, bytes / static_cast<std::uint64_t>(count)};
  }
};

/// Sorted by name. A folder from which nothing is unpacked has a name that ends in a slash. Throws
/// InputError, which calls it `name`, for an archive that is damaged, is past `budget` or the
/// limits of one archive, or has a path that leads out of it. Such an archive spends nothing.
std::vector<ArchiveEntry> unpack_archive(const fs::path& archive, const fs::path& folder,
                                         ArchiveBudget& budget, const std::string& name);

/// The same bytes for the same files, which are given by name.
void write_zip(const fs::path& archive, const std::map<std::string, std::string>& files);

}  // namespace tempter
