// What intake must know of a language. judge/languages/ has the languages themselves.
#pragma once

#include <string_view>
#include <vector>

#include "judge/intake/projects.h"

namespace tempter {

struct SourceKind {
  std::string_view name;
  std::vector<std::string_view> extensions;
  /// What the "#!" line of a source names, if it can have one.
  std::string_view interpreter;
  /// False for a program that is ready to run, which has none of the following.
  bool is_source = true;
  /// Whether the text is a whole program in this language.
  bool (*is_program)(std::string_view code) = nullptr;
  /// Whether the text has nothing but comments.
  bool (*is_only_comments)(std::string_view text) = nullptr;
  /// Whether the file can be run by itself, and is not just a part of a project.
  bool (*has_entry)(std::string_view source) = nullptr;
  Project (*project_of)(const HandedFile& main, const FolderListing& files_in) =
      [](const HandedFile&, const FolderListing&) { return Project(); };
};

/// Each lookup gives null if no language fits, and the first if several do.
struct SourceKinds {
  std::vector<const SourceKind*> all;

  /// By its name in either case, or by an extension without its dot.
  const SourceKind* named(std::string_view name) const;
  /// `extension` is in lower case, with its dot.
  const SourceKind* with_extension(std::string_view extension) const;
  /// The extension may be followed by one that an editor or a course platform adds, as in
  /// "a.cpp.txt" and "a.cpp~".
  const SourceKind* by_file_name(const fs::path& name) const;
  /// By extension, or else by how the file begins.
  const SourceKind* of_file(const fs::path& file) const;
  const SourceKind* by_content(std::string_view code) const;
};

}  // namespace tempter
