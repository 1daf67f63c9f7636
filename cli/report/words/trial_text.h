#pragma once

#include "judge/search/tester.h"

namespace tempter {

/// What a run on `cases` cases did. It completes a sentence about the program: "says NO where a
/// path exists".
std::string trial_text(const Trial& trial, std::size_t cases);

inline std::string trial_text(const Failure& failure) {
  return trial_text(failure.trial, failure.test.cases.size());
}

/// What a program wrote to standard error, cut down to its two ends: Java names an exception first,
/// and Python last.
std::string errors_excerpt(std::string_view errors, std::size_t most_bytes);

}  // namespace tempter
