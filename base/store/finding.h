#pragma once

#include <cstdint>
#include <string>

namespace tempter {

// The values of Finding::kind.
inline constexpr const char* kMismatch = "mismatch";
inline constexpr const char* kCrash = "crash";
inline constexpr const char* kTimeout = "timeout";

// The values of Finding::target.
inline constexpr const char* kSolversTarget = "solvers";
inline constexpr const char* kParserTarget = "parser";
inline constexpr const char* kSubmissionTarget = "submission";

/// One failure, whoever found it. docs/formats.md describes how it is stored.
struct Finding {
  std::string kind;
  /// The same for the same failure, whatever the input.
  std::string signature;
  std::string message;
  std::string target = kSolversTarget;
  /// The injected fault, or the submission and its verdict, if any.
  std::string fault;
  std::string submission;
  std::string verdict;

  /// Shrunk. It is judge input, but for the parser target, where it is raw bytes.
  std::string input;
  std::string original;
  /// What a sanitizer or the program wrote as it failed.
  std::string report;
  std::uint64_t seed = 0;

  /// Where it is stored, once it is.
  std::string folder;
};

}  // namespace tempter
