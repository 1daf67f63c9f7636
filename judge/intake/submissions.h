// From the paths that a user names to the programs that are judged. handed_files.h finds the files,
// excerpts.h the programs in each, and projects.h the other files that a program needs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/intake/origin.h"
#include "judge/languages/languages.h"

namespace tempter {

struct Submission {
  /// As the user knows it: "class.zip/ann/main.cpp" for a file in an archive, "post.md#2" for the
  /// second of several programs in a file, and "-" for standard input.
  std::string name;
  fs::path file;
  /// Null if `problem` says why the file could not be read.
  const Language* language = nullptr;
  std::string problem;
  /// Null for a source that is built as it is.
  std::shared_ptr<const Origin> origin;
  /// With an origin, what is built in place of the file.
  std::string code;
  /// Where each part of a project was read from.
  std::vector<fs::path> part_files;
  /// Who handed it in. Two people never have the same, even if they are namesakes.
  std::string student;
};

struct SkippedFile {
  std::string name;
  std::string reason;
  /// As in a Submission.
  std::string student;
};

struct SubmissionList {
  std::vector<Submission> programs;
  std::vector<SkippedFile> skipped;
  /// Every file on disk that was handed in or that a program is built from: sources, parts, skipped
  /// files, archives, and the teacher's shared files.
  std::vector<fs::path> inputs;
  /// Holds what was unpacked from archives.
  std::vector<std::unique_ptr<ScratchFolder>> unpacked;
};

/// Takes files, folders, zip archives, paths into archives and "-". `language` holds for each file
/// that is named itself, and for each other whose name does not say. Throws InputError for a path
/// that does not exist, or if there is no program.
SubmissionList collect_submissions(const std::vector<fs::path>& paths,
                                   const Language* language = nullptr);

/// Throws InputError if `list`, which was collected from `path`, has several.
const Submission& only_program(const SubmissionList& list, const fs::path& path);

/// "post.md" for "post.md#2", unless a file has that very name.
fs::path without_program_number(const fs::path& path);

/// A hash of all that is built and all that a diff may quote, but not of its name. Throws
/// InputError if the file cannot be read.
std::string content_key(const Submission& submission);

/// For each program, the index of the first with the same language and the same content.
std::vector<std::size_t> first_copies(const std::vector<Submission>& programs);

}  // namespace tempter
