// Among a thousand edits, one often passes a handful of tests by luck. Where a problem has no other
// tests than those that the search saw, nothing later would show that.
#pragma once

#include "judge/explain/repair/candidate_tests.h"
#include "judge/explain/repair/edit.h"

namespace tempter {

bool has_only_given_tests(const Problem& problem);

/// Whether some edit of `chosen` is needed for too few of the tests to tell it from a lucky one.
bool may_pass_by_luck(const Problem& problem, const CandidateTests& tests,
                      const std::vector<Edit>& edits, const EditSet& chosen);

}  // namespace tempter
