// Grades a test set that someone already has.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "judge/maze/testset/selection.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

/// A flaw of the set itself. Each kind lists the fields that it fills.
struct AuditProblem {
  enum class Kind : std::uint8_t {
    /// `text` is the error's message.
    Unreadable,
    IllegalInput,
    /// `file`.
    NoCase,
    NoAnswerFile,
    NoInputFile,
    /// `file`, `line`, `answers` before that line, and `cases`.
    ExtraAnswer,
    MissingAnswers,
    /// Those, with the line's `text`, the `maze` and its `right` answer, which may be Unknown.
    WrongAnswer,
    /// `text` is N, M or T, which never has the value `limit`.
    LimitNotReached,
    NoYes,
    NoNo,
  };

  Kind kind = Kind::Unreadable;
  std::string text;
  fs::path file;
  std::uint64_t line = 0;
  std::size_t answers = 0;
  std::size_t cases = 0;
  Maze maze;
  Answer right = Answer::Unknown;
  int limit = 0;
};

/// A catalogued fault that the set would accept.
struct Survivor {
  const Fault* fault = nullptr;
  /// A file with these cases would reject it.
  Cases to_add;
  /// Cases on which it was too slow to wait for.
  std::uint64_t unsettled = 0;
};

struct Audit {
  std::uint64_t files = 0;
  std::uint64_t yes = 0;
  std::uint64_t no = 0;
  /// Cases past the legal sizes whose NO only one solver gave. Either answer passes there.
  std::uint64_t unconfirmed = 0;
  std::vector<AuditProblem> problems;
  std::vector<const Fault*> caught;
  std::vector<Survivor> survived;
  /// Faults that only a sanitizer is sure to see, or whose known failing input is past `max_side`.
  std::vector<const Fault*> not_applicable;
  /// The files that may be held against a program, each named by its path.
  std::vector<TestFile> legal_files;
};

/// Throws InputError if `folder` holds no `.in` file.
Audit audit_test_set(const fs::path& folder, int max_side, int jobs, const Progress& progress);

}  // namespace tempter
