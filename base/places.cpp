#include "base/places.h"

#include <unistd.h>

#include <algorithm>

namespace tempter {

fs::path real_place(const fs::path& path) {
  // Linux gives up after as many.
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  // One round stops at the first name that does not exist, and at a link that leads nowhere yet.
  for (int round = 0; round < kMostLinks; ++round) {
    fs::path next = fs::weakly_canonical(place, error);
    if (error) break;
    if (!next.has_filename()) next = next.parent_path();
    if (fs::is_symlink(next, error)) next = next.parent_path() / fs::read_symlink(next, error);
    if (next == place) break;
    place = std::move(next);
  }
  return place;
}

bool is_within(const fs::path& place, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), place.begin(), place.end()).first ==
         folder.end();
}

fs::path nearest_existing(fs::path place) {
  std::error_code ignored;
  while (!fs::exists(place, ignored) && place.has_relative_path()) place = place.parent_path();
  return place;
}

std::string beginning_of(const fs::path& file) {
  constexpr std::size_t kBytes = 4096;
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored) || access(file.c_str(), R_OK) != 0) return "";
  return open_for_reading(file).content(kBytes);
}

}  // namespace tempter
