#include "problems/bone/report.h"

#include <algorithm>

#include "problems/bone/output_check.h"

namespace tempter {

std::size_t Counterexample::failing_case() const {
  const std::vector<bool> given = answers_in(actual);
  for (std::size_t index = 0; index < std::min(given.size(), expected.size()); ++index) {
    if (given[index] != expected[index]) return index;
  }
  return cases.size() - 1;
}

bool SubmissionReport::rejected(bool strict) const {
  const auto is_grave = [](const Note& note) {
    return note.kind == kUndefinedBehaviour || note.kind == kWhitespace || note.kind == kIncomplete;
  };
  return verdict != Verdict::AC || (strict && std::ranges::any_of(notes, is_grave));
}

}  // namespace tempter
