#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/store/finding.h"

namespace tempter {

/// One thing to replay: a finding, a libFuzzer artifact or a file of judge input.
struct ReplayEntry {
  fs::path path;
  std::string input;
  /// Whose input it is. Raw bytes that are no judge input belong to the parser.
  std::string target = kSolversTarget;
  std::optional<Finding> stored;
  /// Why it cannot be replayed. One bad entry does not keep the others from running.
  std::string error;
};

/// What an entry must hold.
enum class EntryText : std::uint8_t { Mazes, Any };

ReplayEntry load_entry(const fs::path& path, EntryText text = EntryText::Mazes);

/// In a folder, it takes findings, files ending in .in or .txt, and files with no extension, but
/// for those that are prose.
/// Throws InputError for a path that holds nothing to replay.
std::vector<ReplayEntry> collect_entries(const std::vector<fs::path>& paths,
                                         EntryText text = EntryText::Mazes);

}  // namespace tempter
