// Who handed in which file, by the names of course platforms, of folders and of files.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"

namespace tempter {

/// What a course platform puts in front of a file's name, or calls a student's folder.
struct PlatformName {
  /// As the platform shows it. Several people may have the same.
  std::string person;
  /// Tells namesakes apart. It is empty where `person` does.
  std::string number;
  /// The same for the files that were handed in together.
  std::string hand_in;
  /// The name that the student gave the file.
  std::string own_name;
};

/// Knows all the paths of a class, since one name alone often fits several readings.
class Students {
 public:
  /// `programs` are some of `paths`. They decide which folder is the class's.
  Students(const std::vector<std::string>& paths, const std::vector<std::string>& programs);

  /// Two people never get the same, if anything in the paths tells them apart.
  std::string owner_of(const std::string& path) const;

  /// Of the last part of `path`. Nothing unless a platform made that name.
  std::optional<PlatformName> platform_name_of(const fs::path& path) const;

  /// Whether the folder is one student's or lies in one, and is not the class's.
  bool is_one_students(const fs::path& folder) const;

 private:
  std::string folder_;
  /// By the path up to the part that has the name.
  std::map<std::string, PlatformName> platform_names_;
  /// By the person.
  std::map<std::string, std::set<std::string>> numbers_;
};

/// The folder that all of `paths` begin with, with its last slash. It may be empty.
std::string shared_folder(const std::vector<std::string>& paths);

/// Whether many students would choose this word, in lower case, for a file or a folder.
bool names_nobody(std::string_view word);

}  // namespace tempter
