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

/// Sorted by path. Defined in a file that cmake/Embed.cmake writes.
std::span<const Resource> all_resources();

std::string_view resource(std::string_view path);
std::vector<Resource> resources_below(std::string_view folder);

}  // namespace tempter
