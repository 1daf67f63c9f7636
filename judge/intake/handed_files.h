// The files that a path stands for: itself, a folder's, an archive's, or standard input.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace tempter {

inline constexpr std::string_view kStandardInputName = "-";

struct HandedFile {
  enum class State : std::uint8_t { Readable, Skipped, Unreadable };

  /// As the user knows it: "class.zip/ann/main.cpp" for a file in an archive.
  std::string name;
  fs::path file;
  State state = State::Readable;
  /// Why it is not readable.
  std::string reason;
  /// It lies among the programs of several students, and its name does not say whose it is.
  bool may_be_anyones = false;
  /// It is another student's program, which is listed only to show that there is one.
  bool is_anothers = false;
};

/// The readable files directly in a folder, among which a project's other parts are looked for. It
/// knows no folder outside the one that was handed in.
using FolderListing = std::function<std::vector<HandedFile>(const fs::path& folder)>;

struct HandedFiles {
  std::vector<HandedFile> files;
  FolderListing files_in;
  /// The path named one file, and no folder or archive.
  bool is_one_file = false;
};

/// What is unpacked stays in `scratch`. Throws InputError for a path that does not exist, and for
/// an archive that is refused. One that is only found in a folder or an archive is Unreadable.
HandedFiles files_at(const fs::path& path, std::vector<std::unique_ptr<ScratchFolder>>& scratch);

}  // namespace tempter
