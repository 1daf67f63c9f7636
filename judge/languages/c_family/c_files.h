// The files of a project in C or C++, and the folders in which they are looked for.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "judge/intake/handed_files.h"
#include "judge/languages/c_family/c_links.h"

namespace tempter {

struct CFile {
  HandedFile handed;
  std::string source;
  CLinks links;
  /// Of its copy.
  std::string file_name;
  bool is_compiled = false;
};

/// The main file comes first. A deque, because a file is added while another is held.
using CFiles = std::deque<CFile>;

CFile read_c_file(const HandedFile& file);

/// Null if `wanted` is not one of `files`.
const CFile* find_c_file(const CFiles& files, const HandedFile& wanted);

bool is_c_source(const fs::path& name);
bool is_c_header(const fs::path& name);

/// Tempter has its own, since these need the headers of Windows or are a copy of gcc's.
bool is_supplied_c_file(const fs::path& name);

/// The main file's own folder, and the usual ones for headers and sources near it.
class CSearchPath {
 public:
  CSearchPath(const HandedFile& main, const FolderListing& files_in);

  const fs::path& own_folder() const { return own_; }
  const std::vector<fs::path>& folders() const { return folders_; }
  std::vector<HandedFile> files_in(const fs::path& folder) const { return files_in_(folder); }

  /// The file that `#include "written"` means in the folder `from`. It is never a program.
  std::optional<HandedFile> included_file(const fs::path& from, std::string written) const;

 private:
  bool may_look_in(const fs::path& folder) const;

  const FolderListing& files_in_;
  fs::path own_;
  std::vector<fs::path> folders_;
};

}  // namespace tempter
