#pragma once

#include "judge/search/tester.h"

namespace tempter::custom {

/// What a report on the user's own problem has beside its failure.
struct FailureNotes {
  /// The file of the failing input, if it is a given test.
  std::string test_file;
  /// A smaller failure on an input that nothing has found legal. It convicts nobody.
  std::optional<Failure> unvalidated;
};

}  // namespace tempter::custom
