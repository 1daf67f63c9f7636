#include "judge/explain/causes/opened_file.h"

#include "base/scan.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

/// Each file costs a run.
constexpr std::size_t kMostOpenedFiles = 6;

const std::string& text_of_path(const Node& path) {
  return (path.variable != nullptr ? only_value(*path.variable) : &path)->text;
}

/// The author's own path may lead out of the folder that the program is allowed to use.
std::string stand_in_name(const Node& path) { return content_hash(text_of_path(path)); }

struct RunWithFiles {
  RunResult result;
  /// The paths of the files that it changed.
  std::set<const Node*> written;
  /// What it wrote to them, or else to standard output.
  std::string answers;
};

/// Each file of `paths` but `absent` holds the input.
RunWithFiles run_with_files(const FailingRun& failing, const Program& build,
                            const std::vector<const Node*>& paths, const Node* absent) {
  const ScratchFolder folder;
  const std::string& input = failing.test().text;
  for (const Node* path : paths) {
    if (absent != nullptr && text_of_path(*path) == text_of_path(*absent)) continue;
    write_file(folder.path() / stand_in_name(*path), input);
  }
  RunWithFiles outcome{run(failing.command(build, folder.path(), failing.test())), {}, ""};
  for (const Node* path : paths) {
    const fs::path file = folder.path() / stand_in_name(*path);
    // The program may have put a link in its place, to a file that it could not read itself.
    if (!fs::is_regular_file(fs::symlink_status(file))) continue;
    std::string content = read_file(file);
    if (content == input) continue;
    outcome.written.insert(path);
    outcome.answers += content.starts_with(input) ? content.substr(input.size()) : content;
  }
  if (!trimmed(outcome.result.output).empty()) outcome.answers = outcome.result.output;
  return outcome;
}

bool ends_alike(const RunWithFiles& one, const RunWithFiles& other) {
  return one.answers == other.answers && one.result.ending == other.result.ending &&
         one.result.code == other.result.code;
}

OpenedFile::Use use_of(const Node& path, bool is_written) {
  return {path.line, text_of_path(path), is_written};
}

}  // namespace

std::optional<SourceCause> find_opened_file(const FailingRun& failing) {
  std::vector<const Node*> paths;
  std::vector<Rewrite> rewrites;
  for (const Node& node : failing.outline().nodes()) {
    const Node* path = opened_path(node);
    if (path == nullptr || paths.size() == kMostOpenedFiles) continue;
    paths.push_back(path);
    rewrites.push_back({path->range, '"' + stand_in_name(*path) + '"'});
  }
  const auto build = paths.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!build) return std::nullopt;

  const RunWithFiles supplied = run_with_files(failing, *build, paths, nullptr);
  OpenedFile opened;
  for (const Node* path : paths) {
    if (supplied.written.contains(path)) {
      // A log beside the answers does no harm.
      if (trimmed(supplied.result.output).empty()) opened.uses.push_back(use_of(*path, true));
    } else if (!ends_alike(supplied, run_with_files(failing, *build, paths, path))) {
      opened.uses.push_back(use_of(*path, false));
    }
  }
  // Undefined behaviour can make any two runs differ.
  if (opened.uses.empty() ||
      !ends_alike(supplied, run_with_files(failing, *build, paths, nullptr))) {
    return std::nullopt;
  }
  RunResult as_if_printed = supplied.result;
  as_if_printed.output = supplied.answers;
  opened.is_otherwise_right = failing.is_right(as_if_printed);
  return opened;
}

}  // namespace tempter
