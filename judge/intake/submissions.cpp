#include "judge/intake/submissions.h"

#include <map>

#include "base/encoding.h"
#include "base/errors.h"
#include "judge/intake/archive.h"
#include "judge/sandbox.h"

namespace tempter {
namespace {

constexpr const char* kKnownLanguages = "C, C++, Java, Python, Pascal or an executable";

bool is_archive(const fs::path& path) {
  std::error_code ignored;
  return extension_of(path) == ".zip" && fs::is_regular_file(path, ignored);
}

void add_file(SubmissionList& list, const std::string& name, const fs::path& file) {
  try {
    if (const Language* language = language_of(file)) {
      list.programs.push_back({name, file, language, ""});
    } else {
      list.skipped.push_back(
          {name, is_archive(file) ? "an archive: name it to have it checked" : "not a program"});
    }
  } catch (const InputError& error) {
    list.programs.push_back({name, file, nullptr, error.what()});
  }
}

void add_folder(SubmissionList& list, const fs::path& folder) {
  const std::string inside = (fs::canonical(folder) / "").string();
  for (const fs::path& file : files_below(folder)) {
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(file, error))) {
      list.programs.push_back({file.string(), file, nullptr, "the folder cannot be read"});
    } else if (!fs::is_regular_file(file, error)) {
      list.skipped.push_back({file.string(), "not a regular file"});
    } else if (!fs::canonical(file, error).string().starts_with(inside)) {
      // A compiler's message would quote the private file behind it.
      list.skipped.push_back({file.string(), "a link that leads out of the folder"});
    } else {
      add_file(list, file.string(), file);
    }
  }
}

/// Adds the entries of `archive` that lie at or below `wanted`.
void add_archive(SubmissionList& list, const fs::path& archive, const std::string& wanted) {
  const ScratchFolder& scratch = *list.unpacked.emplace_back(std::make_unique<ScratchFolder>());
  for (const ArchiveEntry& entry : unpack_zip(archive, scratch.path())) {
    const std::string name = (archive / entry.name).string();
    if (name != wanted && !name.starts_with((fs::path(wanted) / "").string())) continue;
    if (!entry.problem.empty()) {
      list.programs.push_back({name, {}, nullptr, entry.problem});
    } else if (entry.file.empty()) {
      list.skipped.push_back({name, "a link"});
    } else {
      add_file(list, name, entry.file);
    }
  }
}

void add_path(SubmissionList& list, const fs::path& path) {
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (!is_archive(above)) continue;
    add_archive(list, above, path.string());
    return;
  }
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    add_folder(list, path);
  } else if (fs::is_other(path, ignored)) {
    throw InputError("{}: is not a regular file", path.string());
  } else {
    open_for_reading(path);
    add_file(list, path.string(), path);
  }
}

}  // namespace

SubmissionList collect_submissions(const std::vector<fs::path>& paths) {
  SubmissionList list;
  for (const fs::path& path : paths) add_path(list, path);
  if (list.programs.empty()) {
    throw InputError("{}: no program to judge; Tempter takes {}", paths.at(0).string(),
                     kKnownLanguages);
  }
  return list;
}

std::unique_ptr<Program> build_submission(const fs::path& path, const JudgeOptions& options) {
  const SubmissionList list = collect_submissions({path});
  if (list.programs.size() > 1) {
    throw InputError("{}: holds {}, and this command takes one", path.string(),
                     counted(list.programs.size(), "program"));
  }
  const Submission& only = list.programs[0];
  if (only.language == nullptr) throw InputError("{}: {}", only.name, only.problem);
  require_sandbox(options);
  try {
    return std::make_unique<Program>(only.file, only.name, *only.language, options);
  } catch (const CompileError& error) {
    throw InputError("{}: does not compile:\n{}", only.name, abbreviated(error.what(), 4000));
  }
}

std::vector<std::size_t> first_copies(const std::vector<Submission>& programs) {
  std::vector<std::size_t> firsts(programs.size());
  std::map<std::pair<const Language*, std::string>, std::size_t> by_hash;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    try {
      const std::string bytes = read_file(programs[index].file, limits::kMaxSourceMb);
      const std::size_t first =
          by_hash.try_emplace({programs[index].language, content_hash(bytes)}, index).first->second;
      firsts[index] = read_file(programs[first].file) == bytes ? first : index;
    } catch (const InputError&) {
      firsts[index] = index;  // large or unreadable, so it is judged by itself
    }
  }
  return firsts;
}

}  // namespace tempter
