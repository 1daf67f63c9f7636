#include "judge/intake/archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/scan.h"
#include "judge/intake/archive_reader.h"
#include "judge/intake/tool_folders.h"

namespace tempter {
namespace {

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

}  // namespace

std::string_view without_archive_ending(std::string_view name) {
  const std::string lowered = lower_case(name);
  for (const std::string_view ending : split(".zip .7z .tar .tgz .tar.gz .tar.bz2 .tar.xz", " ")) {
    if (lowered.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

std::vector<ArchiveEntry> unpack_archive(const fs::path& archive, const fs::path& folder,
                                         ArchiveBudget& budget, const std::string& name) {
  const std::vector<ArchiveHeader> headers = list_archive(archive, name);
  std::vector<std::string> names(headers.size());
  std::ranges::transform(headers, names.begin(), &ArchiveHeader::name);
  if (const auto escaping = std::ranges::find_if(names, escapes); escaping != names.end()) {
    throw InputError("{}: refused, as the path '{}' leads out of the archive", name,
                     printable(*escaping));
  }
  // What is never unpacked, such as .git and .vs, costs nothing.
  const std::set<std::string> empty_folders = folders_without_files(names);
  const std::set<std::string> tool_folders = drop_tool_folders(names);
  const std::int64_t wanted = std::ssize(names) - std::ranges::count_if(names, is_clutter);
  if (const auto most = std::min<std::int64_t>(budget.entries, limits::kMaxArchiveEntries);
      wanted > most) {
    throw InputError("{}: has more than the limit of {} entries", name, with_commas(most));
  }

  std::vector<ArchiveEntry> entries;
  std::vector<std::size_t> to_unpack;
  const std::uint64_t most_bytes =
      std::min(budget.bytes, std::uint64_t{limits::kMaxArchiveMb} << 20);
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_clutter(names[index])) continue;
    if (is_a_compilers_file(names[index])) {
      entries.push_back({.name = names[index], .left_out = "a file that a compiler made"});
    } else if (!headers[index].is_file) {
      entries.push_back({.name = names[index], .left_out = "a link"});
    } else if (headers[index].bytes > most_bytes - bytes) {
      throw InputError("{}: unpacks to more than the limit of {} MB", name, most_bytes >> 20);
    } else {
      bytes += headers[index].bytes;
      to_unpack.push_back(index);
    }
  }
  budget = {budget.entries - wanted, budget.bytes - bytes};

  ArchiveReader reader(archive, name);
  for (const std::size_t index : to_unpack) {
    throw_if_interrupted();
    ArchiveEntry& entry = entries.emplace_back(ArchiveEntry{names[index]});
    try {
      const std::string content = reader.content_of(index);
      entry.file = folder / (std::to_string(index) + extension_of(entry.name).substr(0, 16));
      write_file(entry.file, content);
      if (headers[index].is_executable) fs::permissions(entry.file, fs::perms::owner_all);
    } catch (const InputError& error) {
      entry.problem = error.what();
    }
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

}  // namespace tempter
