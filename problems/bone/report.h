// What a check finds out about one submission. Text here is raw: each renderer makes it safe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/store/finding.h"
#include "judge/verdict.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

// The values of Note::kind.
inline constexpr const char* kUndefinedBehaviour = "undefined-behaviour";
inline constexpr const char* kWhitespace = "whitespace";
inline constexpr const char* kTerminatorNeeded = "terminator";
inline constexpr const char* kPortability = "portability";
inline constexpr const char* kFlaky = "flaky";
inline constexpr const char* kSlow = "slow";
inline constexpr const char* kIncomplete = "incomplete";

struct Note {
  std::string kind;
  std::string message;
  std::optional<std::string> input;
};

struct Counterexample {
  Cases cases;
  std::vector<bool> expected;
  /// The beginning of what the program wrote to standard output and to standard error.
  std::string actual;
  std::string errors;

  /// The first case with a wrong answer, or else the last.
  std::size_t failing_case() const;
};

struct SubmissionReport {
  std::string path;
  std::string language;
  Verdict verdict = Verdict::AC;
  /// Completes a sentence about the program: "says NO where a path exists".
  std::string summary;
  /// Cases that it answered, or failed on.
  std::uint64_t cases = 0;

  std::optional<Counterexample> counterexample;
  const Fault* diagnosis = nullptr;
  /// Sentences on the cause: the diagnosis, or else what was observed.
  std::vector<std::string> explanation;
  std::string compiler_message;
  std::vector<Note> notes;
  std::optional<Finding> finding;

  /// On the timing file, if it came to that. For a TLE, the time is that of the run that was
  /// stopped.
  std::optional<double> seconds;
  std::optional<std::uint64_t> peak_bytes;

  /// With `strict`, also for undefined behaviour, fragile reading or an incomplete search.
  bool rejected(bool strict) const;
};

}  // namespace tempter
