#include "judge/intake/archive.h"

#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/file_names.h"
#include "base/interrupt.h"
#include "base/scan.h"
#include "judge/intake/tool_folders.h"

namespace tempter {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

template <class Error>
Zip open_zip(const fs::path& archive, int flags, const std::string& name) {
  int code = 0;
  Zip zip(zip_open(archive.c_str(), flags, &code), zip_discard);
  if (zip) return zip;
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw Error("{}: cannot open the archive: {}", name, cause);
}

/// Windows writes names in the local code page, and does not say which that is.
std::vector<std::string> entry_names(zip_t* zip, std::size_t count) {
  std::vector<std::string> names(count, "?");
  std::vector<std::string> unstated(count);
  for (std::size_t index = 0; index < count; ++index) {
    const char* raw = zip_get_name(zip, index, ZIP_FL_ENC_RAW);
    // This converts every name from code page 437, unless the entry is marked as UTF-8.
    const char* strict = zip_get_name(zip, index, ZIP_FL_ENC_STRICT);
    if (raw == nullptr || strict == nullptr) continue;
    names[index] = raw;
    if (names[index] != strict) unstated[index] = raw;
  }
  const std::vector<std::string> decoded = decoded_paths(unstated);
  for (std::size_t index = 0; index < count; ++index) {
    if (!decoded[index].empty()) names[index] = decoded[index];
    std::ranges::replace(names[index], '\\', '/');
  }
  return names;
}

bool escapes(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, "/");
  const bool has_drive = name.size() > 2 && name.substr(1, 2) == ":/";
  return name.starts_with('/') || has_drive || std::ranges::count(parts, "..") > 0;
}

bool is_hidden(std::string_view part) {
  return part == "__MACOSX" || (part.starts_with('.') && part != ".");
}

bool is_clutter(std::string_view name) {
  return name.ends_with('/') || std::ranges::any_of(split(name, "/"), is_hidden);
}

/// Such as Visual Studio's precompiled headers, which may be larger than a whole class.
bool is_a_compilers_file(const std::string& name) {
  return std::ranges::count(split(".pch .ipch .gch .pdb .idb .ilk .sdf .ncb .obj .o", " "),
                            extension_of(name)) > 0;
}

/// The outermost folders from which nothing is unpacked, each with its last slash.
std::set<std::string> folders_without_files(const std::vector<std::string>& names) {
  std::set<std::string> files;
  for (const std::string& name : names) {
    if (!is_clutter(name)) files.insert(name);
  }
  std::set<std::string> folders;
  for (const std::string& name : names) {
    if (!is_clutter(name)) continue;
    std::string folder;
    for (const std::string_view part : split(name, "/")) {
      if (is_hidden(part) || folders.size() >= std::size_t{limits::kMaxArchiveEntries}) break;
      folder.append(part) += '/';
      const auto first = files.lower_bound(folder);
      if (part == "." || (first != files.end() && first->starts_with(folder))) continue;
      folders.insert(folder);
      break;
    }
  }
  return folders;
}

/// Takes the names below tools' folders out of `names`, and returns the outermost of those folders.
std::set<std::string> drop_tool_folders(std::vector<std::string>& names) {
  const std::set<std::string> all(names.begin(), names.end());
  const auto exists = [&](const fs::path& path) {
    const std::string folder = path.string() + "/";
    const auto below = all.lower_bound(folder);
    return all.contains(path.string()) || (below != all.end() && below->starts_with(folder));
  };
  std::map<std::string, bool> is_tools;
  std::set<std::string> folders;
  for (std::string& name : names) {
    for (std::size_t end = 0; (end = name.find('/', end + 1)) != std::string::npos;) {
      const auto [known, is_new] = is_tools.try_emplace(name.substr(0, end));
      if (is_new)
        known->second = !is_clutter(known->first) && is_made_by_a_tool(known->first, exists);
      if (!known->second) continue;
      folders.insert(known->first + "/");
      name = ".hidden";
    }
  }
  return folders;
}

mode_t mode_of(zip_t* zip, zip_uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
  return system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
}

/// Reads no more than the size that the entry declares, which the caller has checked.
void unpack_entry(zip_t* zip, const zip_stat_t& status, const fs::path& folder,
                  ArchiveEntry& entry) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip, status.index, 0), zip_fclose);
  if (!file) {
    entry.problem = fmt::format("cannot be unpacked: {}", zip_strerror(zip));
    return;
  }
  std::string content(status.size + 1, '\0');
  const zip_int64_t size = zip_fread(file.get(), content.data(), content.size());
  char beyond = 0;
  if (size != static_cast<zip_int64_t>(status.size) || zip_fread(file.get(), &beyond, 1) != 0) {
    entry.problem = "cannot be unpacked: it is damaged";
    return;
  }
  content.pop_back();
  entry.file = folder / (std::to_string(status.index) + extension_of(entry.name).substr(0, 16));
  write_file(entry.file, content);
  if ((mode_of(zip, status.index) & S_IXUSR) != 0)
    fs::permissions(entry.file, fs::perms::owner_all);
}

}  // namespace

std::vector<ArchiveEntry> unpack_zip(const fs::path& archive, const fs::path& folder,
                                     ArchiveBudget& budget, const std::string& name) {
  const Zip zip = open_zip<InputError>(archive, ZIP_RDONLY, name);
  const zip_int64_t count = zip_get_num_entries(zip.get(), 0);
  std::vector<std::string> names = entry_names(zip.get(), static_cast<std::size_t>(count));
  if (const auto escaping = std::ranges::find_if(names, escapes); escaping != names.end()) {
    throw InputError("{}: refused, as the path '{}' leads out of the archive", name,
                     printable(*escaping));
  }
  // What is never unpacked, such as .git and .vs, costs nothing.
  const std::set<std::string> empty_folders = folders_without_files(names);
  const std::set<std::string> tool_folders = drop_tool_folders(names);
  const std::int64_t wanted = count - std::ranges::count_if(names, is_clutter);
  if (const auto most = std::min<std::int64_t>(budget.entries, limits::kMaxArchiveEntries);
      wanted > most) {
    throw InputError("{}: has more than the limit of {} entries", name, with_commas(most));
  }

  std::vector<ArchiveEntry> entries;
  std::vector<zip_stat_t> statuses;
  const std::uint64_t most_bytes =
      std::min(budget.bytes, std::uint64_t{limits::kMaxArchiveMb} << 20);
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_clutter(names[index])) continue;
    zip_stat_t status;
    if (zip_stat_index(zip.get(), index, 0, &status) != 0) {
      throw InputError("{}: is damaged: {}", name, zip_strerror(zip.get()));
    }
    if (is_a_compilers_file(names[index])) {
      entries.push_back({.name = names[index], .left_out = "a file that a compiler made"});
      continue;
    }
    if (status.size > most_bytes - bytes) {
      throw InputError("{}: unpacks to more than the limit of {} MB", name, most_bytes >> 20);
    }
    bytes += status.size;
    statuses.push_back(status);
  }
  budget = {budget.entries - wanted, budget.bytes - bytes};

  for (const zip_stat_t& status : statuses) {
    throw_if_interrupted();
    ArchiveEntry entry{names[status.index], {}, ""};
    if (S_ISLNK(mode_of(zip.get(), status.index))) {
      entry.left_out = "a link";
    } else {
      unpack_entry(zip.get(), status, folder, entry);
    }
    entries.push_back(std::move(entry));
  }
  for (const std::string& empty : empty_folders) {
    const auto holds_it = [&](const std::string& made) { return empty.starts_with(made); };
    if (std::ranges::none_of(tool_folders, holds_it)) entries.push_back({empty});
  }
  for (const std::string& made : tool_folders)
    entries.push_back({.name = made, .left_out = kMadeByATool});
  std::ranges::sort(entries, {},
                    [](const ArchiveEntry& entry) { return std::tie(entry.name, entry.file); });
  return entries;
}

void write_zip(const fs::path& archive, const std::map<std::string, std::string>& files) {
  constexpr zip_uint16_t kFirstOfJanuary2000 = (20 << 9) | (1 << 5) | 1;
  Zip zip = open_zip<HarnessError>(archive, ZIP_CREATE | ZIP_EXCL, archive.string());
  const auto require = [&](bool succeeded) {
    if (!succeeded)
      throw HarnessError("{}: cannot write: {}", archive.string(), zip_strerror(zip.get()));
  };
  for (const auto& [name, content] : files) {
    zip_source_t* source = zip_source_buffer(zip.get(), content.data(), content.size(), 0);
    const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    require(index >= 0 && zip_file_set_dostime(zip.get(), index, 0, kFirstOfJanuary2000, 0) == 0 &&
            zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX,
                                             zip_uint32_t{S_IFREG | 0644} << 16) == 0);
  }
  require(zip_close(zip.get()) == 0);
  std::ignore = zip.release();  // zip_close has freed it
}

}  // namespace tempter
