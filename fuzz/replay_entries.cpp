#include "fuzz/replay_entries.h"

#include <algorithm>

#include "base/errors.h"
#include "base/store/findings.h"
#include "fuzz/store/corpus.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

bool is_hexadecimal(std::string_view name) {
  return name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool may_hold_raw_bytes(const fs::path& path) {
  const std::string name = path.filename().string();
  const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
  constexpr std::array kArtifactPrefixes{"crash-", "timeout-",        "oom-",
                                         "leak-",  "minimized-from-", "slow-unit-"};
  const fs::path folder = fs::absolute(path).parent_path().filename();
  if (folder == corpus_folder("", kParserTarget)) return true;
  if (folder == "pending") return begins(kParserTarget);
  const bool named_by_libfuzzer =
      name.size() == 40 && folder != corpus_folder("", kSolversTarget) && is_hexadecimal(name);
  return !path.has_extension() &&
         (named_by_libfuzzer || std::ranges::any_of(kArtifactPrefixes, begins));
}

/// A statement or a README, which has a name that judge input may have too.
bool is_document(const ReplayEntry& entry) {
  const bool named_by_hash = is_hexadecimal(entry.path.filename().string());
  return extension_of(entry.path) != ".in" && !named_by_hash && is_prose(entry.input);
}

/// Whether `file` lies in a problem package inside `folder`, which may be of another problem.
bool is_in_a_package_below(const fs::path& folder, const fs::path& file) {
  std::error_code ignored;
  fs::path inner = folder;
  for (const fs::path& name : file.lexically_relative(folder)) {
    inner /= name;
    if (fs::exists(inner / "problem.yaml", ignored)) return true;
  }
  return false;
}

void collect_from_folder(const fs::path& folder, EntryText text,
                         std::vector<ReplayEntry>& entries) {
  for (const fs::path& file : files_below(folder)) {
    const std::string extension = extension_of(file);
    std::error_code ignored;
    if (is_finding_folder(file.parent_path())) {
      if (entries.empty() || entries.back().path != file.parent_path()) {
        entries.push_back(load_entry(file.parent_path(), text));
      }
    } else if ((extension.empty() || extension == ".in" || extension == ".txt") &&
               !fs::is_other(file, ignored)) {
      // A campaign that is stopped as it saves an input leaves an empty file.
      if (extension.empty() && fs::file_size(file, ignored) == 0) continue;
      ReplayEntry entry = load_entry(file, text);
      if (!entry.error.empty() && (is_document(entry) || is_in_a_package_below(folder, file)))
        continue;
      entries.push_back(std::move(entry));
    }
  }
}

}  // namespace

ReplayEntry load_entry(const fs::path& path, EntryText text) {
  ReplayEntry entry;
  entry.path = path.filename() == "finding.json" ? fs::absolute(path).parent_path() : path;
  try {
    if (is_finding_folder(entry.path)) {
      entry.stored = load_finding(entry.path);
      entry.input = entry.stored->input;
      entry.target = entry.stored->target;
    } else {
      entry.input = read_file(path == "-" ? "/dev/stdin" : path);
      if (text == EntryText::Mazes && may_hold_raw_bytes(path) &&
          try_parse_cases(entry.input).value_or(Cases()).empty()) {
        entry.target = kParserTarget;
      }
    }
    if (text == EntryText::Mazes && entry.target != kParserTarget &&
        parse_cases(entry.input, path.string()).empty()) {
      throw InputError("{}: holds no case", path.string());
    }
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  return entry;
}

std::vector<ReplayEntry> collect_entries(const std::vector<fs::path>& paths, EntryText text) {
  std::vector<ReplayEntry> entries;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored) || is_finding_folder(path)) {
      entries.push_back(load_entry(path, text));
      continue;
    }
    const std::size_t before = entries.size();
    collect_from_folder(path, text, entries);
    if (entries.size() == before) {
      throw InputError("{}: holds nothing to replay: no finding, artifact, .in or .txt file",
                       path.string());
    }
  }
  return entries;
}

}  // namespace tempter
