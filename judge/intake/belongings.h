// Which files a program may be built from: its own student's and the teacher's, and never a
// classmate's. A platform's prefix or a student's folder settles that. In one flat folder a file is
// the student's whose name it bears, or else that of the only one who asks for it.
#pragma once

#include "judge/intake/source_kind.h"
#include "judge/intake/students.h"

namespace tempter {

class Belongings {
 public:
  /// `shared` are the teacher's folders, whose files every program may use. Throws InputError.
  Belongings(const Students& students, const SourceKinds& kinds,
             const std::vector<fs::path>& shared);

  /// Of the file `main`, among `files_in`. Its parts have the names that the user knows, and
  /// `part_files` gets the place of each.
  Project project_of(const HandedFile& main, const SourceKind& kind, const FolderListing& files_in,
                     std::vector<fs::path>& part_files);

  /// Takes from everybody the files that the programs of several students have asked for so far,
  /// and returns their names. At most one of those students wrote such a file.
  std::set<std::string> withhold_contested();

 private:
  /// The words of a program's name that may be its author's. They are empty for "main.c".
  using Signature = std::set<std::string>;
  struct FlatFolder {
    std::set<std::string> programs;
    std::set<std::string> common_words;
    std::set<Signature> authors;
  };

  const FlatFolder& flat_folder(const fs::path& folder, const FolderListing& files_in);
  std::vector<HandedFile> own_files(const HandedFile& main, const fs::path& folder,
                                    const FolderListing& files_in);

  const Students& students_;
  const SourceKinds& kinds_;
  /// By their paths from the shared folder.
  std::map<fs::path, HandedFile> shared_;
  std::map<fs::path, FlatFolder> flat_folders_;
  /// For each file that may be anyone's, the authors who have used it.
  std::map<std::string, std::set<Signature>> users_;
  std::set<std::string> contested_;
};

}  // namespace tempter
