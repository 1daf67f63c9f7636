#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/program.h"

namespace tempter {

struct Submission {
  /// As the user knows it: "class.zip/ann/main.cpp" for a file in an archive.
  std::string name;
  fs::path file;
  /// Null if `problem` says why the file could not be read.
  const Language* language = nullptr;
  std::string problem;
};

struct SkippedFile {
  std::string name;
  std::string reason;
};

struct SubmissionList {
  std::vector<Submission> programs;
  std::vector<SkippedFile> skipped;
  /// Holds what was unpacked from archives.
  std::vector<std::unique_ptr<ScratchFolder>> unpacked;
};

/// Takes files, folders, zip archives and paths into archives. Throws InputError for a path that
/// does not exist or holds no program.
SubmissionList collect_submissions(const std::vector<fs::path>& paths);

/// Builds the one program that `path` names. A compile error is an InputError here, where there is
/// no verdict to give.
std::unique_ptr<Program> build_submission(const fs::path& path, const JudgeOptions& options);

/// For each program, the index of the first with the same language and the same bytes.
std::vector<std::size_t> first_copies(const std::vector<Submission>& programs);

}  // namespace tempter
