// Where a program's code came from, if it is not simply the whole of one file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/intake/rescue.h"
#include "judge/intake/source_file.h"

namespace tempter {

/// The lines of a file that hold a program. The code that is built keeps their numbers, because
/// every line above them is left in it as an empty one.
struct Excerpt {
  int first_line = 1;
  /// For each line, the text to the left of the code: a pasted number, or a post's indentation.
  std::vector<std::string> margins;

  int last_line() const { return first_line + static_cast<int>(margins.size()) - 1; }
};

/// A further file of a project, which is written beside the one that has `main`.
struct ProjectPart {
  /// As the user knows it.
  std::string name;
  /// Of the copy.
  std::string file_name;
  std::string source;
  /// False for a file that the compiler finds by itself, such as a header.
  bool is_compiled = false;
  /// It holds no work of anybody's, so a whole class may use it.
  bool only_declares = false;
};

struct Origin {
  /// What a diff calls the file. Empty if that is the program's name.
  std::string file_name;
  /// With an excerpt, the whole file.
  SourceFile whole;
  std::optional<Excerpt> excerpt;
  std::vector<ProjectPart> parts;
  /// What was done to get at the code.
  std::vector<Rescue> steps;
};

}  // namespace tempter
