// What libarchive reads: zip, 7z, and tar with the usual compressions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

struct archive;

namespace tempter {

struct ArchiveHeader {
  /// In UTF-8, with a slash between its parts and after a folder.
  std::string name;
  std::uint64_t bytes = 0;
  bool is_file = false;
  bool is_executable = false;
};

/// Everything here throws InputError, which calls the archive `name`.
class ArchiveReader {
 public:
  /// `encoding` is that of the names which the archive does not mark as UTF-8. It may be empty.
  ArchiveReader(fs::path file, std::string name, std::string encoding = "");

  std::optional<ArchiveHeader> next();
  /// Of a later entry than any before. Damage to it costs no other entry.
  std::string content_of(std::size_t index);

 private:
  void open();

  fs::path file_;
  std::string name_;
  std::string encoding_;
  std::shared_ptr<::archive> archive_;
  std::size_t entries_read_ = 0;
  std::uint64_t bytes_listed_ = 0;
};

std::vector<ArchiveHeader> list_archive(const fs::path& file, const std::string& name);

}  // namespace tempter
