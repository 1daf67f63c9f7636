#include "judge/run/kept_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/sandbox/tool_cache.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// By their paths from the folder of the build.
using BuiltFiles = std::map<std::string, nlohmann::json::binary_t>;

std::string hashes_of(const std::vector<fs::path>& files, const fs::path& folder) {
  std::string hashes;
  for (const fs::path& file : files) {
    // A larger one is data that lies beside the headers, and its time will do.
    const bool is_read = fs::is_regular_file(file) &&
                         fs::file_size(file) <= std::uint64_t{limits::kMaxSourceMb} << 20;
    hashes += fmt::format("{} {}\n", file.lexically_relative(folder).string(),
                          is_read ? content_hash(read_file(file)) : stamp_of_tool(file));
  }
  return hashes;
}

}  // namespace

KeptBuild::KeptBuild(const std::vector<std::string>& command, fs::path folder,
                     const std::vector<fs::path>& include_folders)
    : folder_(std::move(folder)) {
  try {
    inputs_ = files_below(folder_);
    std::string all = hashes_of(inputs_, folder_);
    for (const fs::path& headers : include_folders) all += hashes_of(files_below(headers), headers);
    for (std::string word : command) {
      replace_all(word, folder_.string(), ".");
      all += (word.starts_with('/') ? stamp_of_tool(word) : word) + '\0';
    }
    key_ = content_hash(all);
  } catch (const std::runtime_error&) {
    key_.clear();  // what cannot be read may have changed
  }
}

bool KeptBuild::restore() const {
  if (key_.empty()) return false;
  const fs::path entry = private_cache_root() / key_;
  std::error_code ignored;
  if (!fs::is_regular_file(entry, ignored)) return false;
  const std::string bytes = read_file(entry);
  const std::string_view body = std::string_view(bytes).substr(std::min(bytes.size(), key_.size()));
  if (!bytes.starts_with(content_hash(key_ + content_hash(body)))) return false;
  for (const auto& [name, content] : nlohmann::json::from_cbor(body).get<BuiltFiles>())
    write_file(folder_ / name, std::string(content.begin(), content.end()));
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  return true;
}

void KeptBuild::keep(const fs::path& executable) const {
  if (key_.empty()) return;
  try {
    nlohmann::json built = nlohmann::json::object();
    for (const fs::path& file :
         fs::exists(executable) ? std::vector{executable} : files_below(folder_)) {
      if (std::ranges::binary_search(inputs_, file)) continue;
      const std::string content = read_file(file);
      built[file.lexically_relative(folder_).string()] =
          nlohmann::json::binary({content.begin(), content.end()});
    }
    std::string body;
    nlohmann::json::to_cbor(built, body);
    write_file_atomically(private_cache_root() / key_,
                          content_hash(key_ + content_hash(body)) + body);
  } catch (const std::runtime_error&) {
    return;  // it only saves time
  }
}

}  // namespace tempter
