// A project written out as one file, so that the tools that read one source can read it. Its line
// numbers mean nothing to the user, and must be carried back before they are shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/intake/submissions.h"
#include "judge/run/patch.h"

namespace tempter {

struct PlaceInProject {
  /// 0 is the main file, and the parts follow.
  std::size_t file = 0;
  int line = 0;
};

struct ProjectPatch {
  /// The changed project. What holds for the one file need not hold for it, so check it again.
  Submission changed;
  /// For each file that changes, its name and its patch.
  std::vector<std::pair<std::string, Patch>> files;
};

/// Only the diffs, one after another.
Patch joined_patch(const ProjectPatch& patch);

class FlatProject {
 public:
  /// Nothing unless `project` is one of several files in C, C++ or Java.
  static std::optional<FlatProject> of(const Submission& project);

  /// It may fail to compile, as when two files have a static function of one name.
  Submission submission() const;

  const std::string& file_name(std::size_t file) const { return files_[file].name; }
  PlaceInProject place_of(int flat_line) const;

  /// Nothing if a change spans two files, or is in a line that had to be rewritten.
  std::optional<ProjectPatch> patch_with(const std::vector<LineChange>& changes) const;

 private:
  struct File {
    std::string name;
    fs::path path;
    /// As it is built, on the lines that the user's file has.
    std::string source;
    bool is_written = false;
  };

  explicit FlatProject(const Submission& project);
  void add_line(std::string_view text, PlaceInProject place);
  void add_c_file(std::size_t file);
  void add_java_files();

  Submission project_;
  std::vector<File> files_;
  std::vector<std::string> lines_;
  std::vector<PlaceInProject> places_;
};

}  // namespace tempter
