#include "base/process/launcher/waiting.h"

#include <dirent.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

namespace tempter {
namespace {

bool thread_is_ready(const std::string& folder) {
  std::array<char, 128> beginning{};
  std::FILE* file = std::fopen((folder + "/stat").c_str(), "re");
  if (file == nullptr) return false;
  const std::size_t size = std::fread(beginning.data(), 1, beginning.size() - 3, file);
  std::fclose(file);
  // The state follows the name, which stands in brackets and may hold brackets itself.
  const char* name_end = size > 0 ? std::strrchr(beginning.data(), ')') : nullptr;
  return name_end != nullptr && (name_end[2] == 'R' || name_end[2] == 'D');
}

}  // namespace

std::vector<std::uint64_t> numbers_in(const std::string& path) {
  std::vector<std::uint64_t> numbers;
  if (std::FILE* file = std::fopen(path.c_str(), "re")) {
    for (unsigned long long number = 0; std::fscanf(file, "%llu", &number) == 1;) {
      numbers.push_back(number);
    }
    std::fclose(file);
  }
  return numbers;
}

bool is_ready_to_run(pid_t process, bool children_too) {
  const std::string threads = "/proc/" + std::to_string(process) + "/task/";
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(threads.c_str()), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (entry->d_name[0] == '.') continue;
    const std::string thread = threads + entry->d_name;
    if (thread_is_ready(thread)) return true;
    if (!children_too) continue;
    for (const std::uint64_t child : numbers_in(thread + "/children")) {
      if (is_ready_to_run(static_cast<pid_t>(child), true)) return true;
    }
  }
  return false;
}

}  // namespace tempter
