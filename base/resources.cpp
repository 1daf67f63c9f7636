#include "base/resources.h"

#include "base/errors.h"

namespace tempter {

std::string_view Resources::content(std::string_view path) const {
  for (const Resource& entry : files_) {
    if (entry.path == path) return entry.content;
  }
  throw HarnessError("{} was not built in", path);
}

std::vector<Resource> Resources::below(std::string_view folder) const {
  std::vector<Resource> found;
  for (const Resource& entry : files_) {
    if (entry.path.starts_with(folder)) found.push_back(entry);
  }
  return found;
}

}  // namespace tempter
