// From the paths that a user names to the programs that are judged. handed_files.h finds the files,
// excerpts.h the programs in each, students.h whose they are, and belongings.h the other files that
// a program needs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/intake/origin.h"
#include "judge/intake/source_kind.h"

namespace tempter {

struct Submission {
  /// As the user knows it: "class.zip/ann/main.cpp" for a file in an archive, "post.md#2" for the
  /// second of several programs in a file, and "-" for standard input.
  std::string name;
  fs::path file;
  /// Null if `problem` says why the file could not be read.
  const SourceKind* language = nullptr;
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
  /// Holds what was unpacked from archives.
  std::vector<std::unique_ptr<ScratchFolder>> unpacked;
};

struct IntakeOptions {
  /// It holds for each file that is named itself, and for each other whose name does not say.
  const SourceKind* language = nullptr;
  /// Their files may be a part of every program.
  std::vector<fs::path> shared_folders;
};

/// Takes files, folders, archives, paths into archives and "-". Throws InputError for a path that
/// does not exist, or if there is no program.
SubmissionList take_in(const std::vector<fs::path>& paths, const SourceKinds& kinds,
                       const IntakeOptions& options);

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
