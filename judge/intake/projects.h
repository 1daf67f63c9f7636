// The other files of a program. A file joins only because the program asks for it, and never if it
// is a program itself, so a folder of separate programs is never taken for one project.
#pragma once

#include <string>
#include <vector>

#include "judge/intake/handed_files.h"
#include "judge/intake/origin.h"

namespace tempter {

struct Project {
  /// The main file's text, with its includes naming the copies.
  std::string source;
  /// Empty for a program of one file.
  std::vector<ProjectPart> parts;
  /// The files that get no verdict of their own: the parts that are no programs too, and Visual
  /// Studio's stdafx.cpp.
  std::vector<std::string> owned;
};

/// The files that `source`, in the file `from`, asks for.
using PartFinder = std::vector<ProjectPart> (*)(const fs::path& from, const std::string& source,
                                                const std::vector<std::string>& sources_so_far,
                                                const FolderListing& files_in);

/// For a language in which a file is named after the class or module in it.
Project gathered_project(const HandedFile& main, PartFinder parts_for,
                         const FolderListing& files_in);

/// One that is compiled, and keeps its name.
ProjectPart part_from(const HandedFile& file, std::string source);

/// In UTF-8. Empty for a file that is too large or cannot be read.
std::string source_text(const HandedFile& file);

}  // namespace tempter
