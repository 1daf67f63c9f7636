// Data files that are built into the program, so that it works from any folder.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace tempter {

struct Resource {
  std::string_view path;  // as in the source tree
  std::string_view content;
};

/// The files of one layer, sorted by path. cmake/Embed.cmake writes the tables.
class Resources {
 public:
  explicit Resources(std::span<const Resource> files) : files_(files) {}

  /// Throws HarnessError if there is no such file.
  std::string_view content(std::string_view path) const;
  std::vector<Resource> below(std::string_view folder) const;

 private:
  std::span<const Resource> files_;
};

}  // namespace tempter
