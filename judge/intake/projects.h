// Finds the other files of a program. A file joins only because the program asks for it, and never
// if it is a program itself, so a folder of separate programs is never taken for one project.
#pragma once

#include <string>
#include <vector>

#include "judge/intake/handed_files.h"
#include "judge/intake/origin.h"
#include "judge/languages/languages.h"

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

Project project_of(const HandedFile& main, const Language& language, const FolderListing& files_in);

// Shared with the files for C and C++.

Project c_project_of(const HandedFile& main, const FolderListing& files_in);
/// In UTF-8. Empty for a file that is too large or cannot be read.
std::string source_text(const HandedFile& file);

}  // namespace tempter
