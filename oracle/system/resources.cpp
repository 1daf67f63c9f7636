#include "oracle/system/resources.h"

#include "oracle/errors.h"

namespace tempter {

std::string_view resource(std::string_view path) {
  for (const Resource& entry : all_resources()) {
    if (entry.path == path) return entry.content;
  }
  throw HarnessError("{} was not built in", path);
}

std::vector<Resource> resources_below(std::string_view folder) {
  std::vector<Resource> found;
  for (const Resource& entry : all_resources()) {
    if (entry.path.starts_with(folder)) found.push_back(entry);
  }
  return found;
}

}  // namespace tempter
