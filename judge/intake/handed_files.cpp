#include "judge/intake/handed_files.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iterator>
#include <map>
#include <set>

#include "base/errors.h"
#include "base/interrupt.h"
#include "judge/intake/archive.h"
#include "judge/intake/tool_folders.h"

namespace tempter {
namespace {

using FileState = HandedFile::State;

/// A class's archive holds a student's, which may hold that of a project. An archive can also be
/// made to hold itself.
constexpr int kDeepestArchive = 4;

bool is_archive_named(const std::string& name, const fs::path& file) {
  std::error_code ignored;
  return without_archive_ending(name) != name && fs::is_regular_file(file, ignored);
}

bool is_archive(const fs::path& path) { return is_archive_named(path.string(), path); }

bool is_at_or_below(const std::string& name, const std::string& folder) {
  return name == folder || name.starts_with((fs::path(folder) / "").string());
}

std::string all_of_standard_input() {
  if (isatty(STDIN_FILENO) != 0) {
    throw InputError("-: standard input is a terminal; pipe a program in, or name its file");
  }
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (true) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    throw_if_interrupted();
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) throw InputError("-: cannot read: {}", errno_text());
    bytes.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (bytes.size() > std::size_t{limits::kMaxSourceMb} << 20) {
      throw InputError("-: a source may have up to {} MB", limits::kMaxSourceMb);
    }
  }
}

/// As `files_below`, but a tool's folder is not entered, and goes to `tool_folders`.
void list_hand_in(const fs::path& folder, std::vector<fs::path>& files,
                  std::vector<fs::path>& tool_folders) {
  std::error_code error;
  std::error_code ignored;
  const std::set<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) files.push_back(folder);
  for (const fs::path& entry : entries) {
    throw_if_interrupted();
    if (entry.filename().string().starts_with('.')) continue;
    if (!fs::is_directory(fs::symlink_status(entry, ignored))) {
      files.push_back(entry);
    } else if (is_made_by_a_tool(entry,
                                 [&](const fs::path& path) { return fs::exists(path, ignored); })) {
      tool_folders.push_back(entry);
    } else {
      list_hand_in(entry, files, tool_folders);
    }
  }
}

HandedFile file_on_disk(const fs::path& file, const std::string& inside) {
  std::error_code error;
  if (fs::is_directory(fs::symlink_status(file, error))) {
    return {file.string(), file, FileState::Unreadable, "the folder cannot be read"};
  }
  if (!fs::is_regular_file(file, error)) {
    return {file.string(), file, FileState::Skipped, "not a regular file"};
  }
  // A compiler's message would quote the private file behind it.
  if (!fs::canonical(file, error).string().starts_with(inside)) {
    return {file.string(), file, FileState::Skipped, "a link that leads out of the folder"};
  }
  return {file.string(), file};
}

fs::path plain_folder(const fs::path& folder) { return (folder / ".").lexically_normal(); }

FolderListing listing_of(const std::vector<HandedFile>& files) {
  std::map<fs::path, std::vector<HandedFile>> by_folder;
  for (const HandedFile& file : files) {
    if (file.state != FileState::Readable) continue;
    by_folder[plain_folder(fs::path(file.name).parent_path())].push_back(file);
  }
  return [by_folder = std::move(by_folder)](const fs::path& folder) {
    const auto found = by_folder.find(plain_folder(folder));
    return found != by_folder.end() ? found->second : std::vector<HandedFile>();
  };
}

/// For a file that was named alone. It follows no link that the user's own path does not have.
FolderListing listing_around(const fs::path& file) {
  return [own = plain_folder(file.parent_path())](const fs::path& folder) {
    std::error_code error;
    const fs::path real = plain_folder(fs::canonical(plain_folder(folder), error));
    std::vector<HandedFile> files;
    const fs::path way = fs::absolute(plain_folder(folder))
                             .lexically_normal()
                             .lexically_relative(fs::absolute(own).lexically_normal());
    if (error || real != plain_folder(fs::canonical(own) / way)) return files;
    for (const fs::directory_entry& entry : fs::directory_iterator(real, error)) {
      HandedFile near = file_on_disk(folder / entry.path().filename(), real.string());
      if (near.state == FileState::Readable) files.push_back(std::move(near));
    }
    std::ranges::sort(files, {}, &HandedFile::name);
    return files;
  };
}

/// Its name ends in a slash.
HandedFile empty_folder_row(const fs::path& folder) {
  return {(folder / "").string(),
          {},
          FileState::Skipped,
          "a folder that is empty or has only hidden files"};
}

/// Those directly in `top`, or in a folder that holds all of `files`. They may be students'.
std::vector<HandedFile> empty_folders_on_disk(const fs::path& top,
                                              const std::vector<fs::path>& files) {
  if (files.empty()) return {empty_folder_row(top)};
  std::vector<HandedFile> rows;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(top, ignored)) {
    if (entry.path().filename().string().starts_with('.') ||
        !fs::is_directory(entry.symlink_status(ignored))) {
      continue;
    }
    const auto held = std::ranges::count_if(files, [&](const fs::path& file) {
      return is_at_or_below(file.string(), entry.path().string());
    });
    if (held == 0) rows.push_back(empty_folder_row(entry.path()));
    if (held == std::ssize(files)) {
      std::ranges::move(empty_folders_on_disk(entry.path(), files), std::back_inserter(rows));
    }
  }
  std::ranges::sort(rows, {}, &HandedFile::name);
  return rows;
}

/// The same choice for an empty folder in an archive, which has a name that ends in a slash.
bool is_at_the_top(const std::string& folder, const std::string& archive,
                   const std::vector<ArchiveEntry>& entries, const std::string& wanted) {
  if (!is_at_or_below(wanted, archive)) return false;
  const std::string parent = (fs::path(folder).parent_path().parent_path() / "").string();
  return is_at_or_below((fs::path(wanted) / "").string(), (fs::path(archive) / parent).string()) ||
         std::ranges::all_of(entries, [&](const ArchiveEntry& entry) {
           return entry.name.ends_with('/') || entry.name.starts_with(parent);
         });
}

class Unpacker {
 public:
  explicit Unpacker(std::vector<std::unique_ptr<ScratchFolder>>& scratch) : scratch_(scratch) {}

  /// Adds `file`, or what it holds if it is an archive that has to do with `wanted`.
  void add(HandedFile file, const std::string& wanted, int depth, ArchiveBudget budget) {
    if (file.state != FileState::Readable || !is_archive_named(file.name, file.file) ||
        (!is_at_or_below(file.name, wanted) && !is_at_or_below(wanted, file.name))) {
      files.push_back(std::move(file));
      return;
    }
    try {
      if (depth > kDeepestArchive) {
        throw InputError("{}: lies inside more than {} archives", file.name, kDeepestArchive);
      }
      add_archive(file, wanted, depth, budget);
    } catch (const InputError& error) {
      if (is_at_or_below(wanted, file.name)) throw;
      files.push_back({file.name, {}, FileState::Unreadable, error.what()});
    }
  }

  std::vector<HandedFile> files;

 private:
  void add_archive(const HandedFile& archive, const std::string& wanted, int depth,
                   ArchiveBudget budget) {
    const ScratchFolder& folder = *scratch_.emplace_back(std::make_unique<ScratchFolder>());
    const std::size_t before = files.size();
    const std::vector<ArchiveEntry> entries =
        unpack_archive(archive.file, folder.path(), budget, archive.name);
    const ArchiveBudget share =
        budget.share_of(std::ranges::count_if(entries, [](const ArchiveEntry& entry) {
          return is_archive_named(entry.name, entry.file);
        }));
    for (const ArchiveEntry& entry : entries) {
      HandedFile file{(fs::path(archive.name) / entry.name).string(), entry.file};
      if (!entry.left_out.empty()) {
        file = {file.name, {}, FileState::Skipped, entry.left_out};
      } else if (entry.name.ends_with('/')) {
        if (!is_at_the_top(entry.name, archive.name, entries, wanted)) continue;
        file = empty_folder_row(file.name);
      } else if (!entry.problem.empty()) {
        file = {file.name, {}, FileState::Unreadable, entry.problem};
      }
      add(std::move(file), wanted, depth + 1, share);
    }
    if (files.size() == before) {
      files.push_back({archive.name, {}, FileState::Skipped, "an empty archive"});
    }
  }

  std::vector<std::unique_ptr<ScratchFolder>>& scratch_;
};

}  // namespace

HandedFiles files_at(const fs::path& path, std::vector<std::unique_ptr<ScratchFolder>>& scratch) {
  if (path == kStandardInputName) {
    const fs::path copy =
        scratch.emplace_back(std::make_unique<ScratchFolder>())->path() / "source";
    write_file(copy, all_of_standard_input());
    return {{{path.string(), copy}}, listing_of({}), true};
  }
  Unpacker unpacker(scratch);
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (!is_archive(above)) continue;
    unpacker.add({above.string(), above}, path.string(), 0, {});
    HandedFiles handed{unpacker.files, listing_of(unpacker.files)};
    std::erase_if(handed.files, [&](const HandedFile& file) {
      return !is_at_or_below(file.name, path.string());
    });
    if (handed.files.empty()) {
      throw InputError("{}: there is no such file or folder in the archive {}", path.string(),
                       above.string());
    }
    handed.is_one_file = handed.files.size() == 1 && handed.files[0].name == path.string();
    return handed;
  }
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    const std::string inside = (fs::canonical(path) / "").string();
    if (access(path.c_str(), R_OK) != 0)
      throw InputError("{}: cannot list: {}", path.string(), errno_text());
    std::vector<fs::path> files;
    std::vector<fs::path> tool_folders;
    list_hand_in(path, files, tool_folders);
    const ArchiveBudget share = ArchiveBudget().share_of(std::ranges::count_if(files, is_archive));
    for (const fs::path& file : files)
      unpacker.add(file_on_disk(file, inside), path.string(), 0, share);
    for (const fs::path& made : tool_folders) {
      unpacker.files.push_back({(made / "").string(), {}, FileState::Skipped, kMadeByATool});
      files.push_back(made);
    }
    std::ranges::move(empty_folders_on_disk(path, files), std::back_inserter(unpacker.files));
    return {unpacker.files, listing_of(unpacker.files)};
  }
  if (fs::is_other(path, ignored)) throw InputError("{}: is not a regular file", path.string());
  open_for_reading(path);
  return {{{path.string(), path}}, listing_around(path), true};
}

}  // namespace tempter
