#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/encoding.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// The words that right answers are made of, as far as the failing input and the sample show.
class AnswerWords {
 public:
  explicit AnswerWords(const FailingRun& failing) {
    const std::string expected = failing.test().expected + "\n" + failing.sample().expected;
    for (const std::string_view word : words_in(expected)) {
      words_.emplace(word);
      by_lower_case_.emplace(lower_case(word), word);
    }
  }

  bool make_up(std::string_view text) const {
    return std::ranges::all_of(words_in(text), [&](auto word) { return words_.contains(word); });
  }

  /// The answer that differs from `word` only in its capitals.
  std::optional<std::string> respelled(std::string_view word) const {
    const auto found = by_lower_case_.find(lower_case(word));
    if (found == by_lower_case_.end() || words_.contains(word)) return std::nullopt;
    return found->second;
  }

 private:
  std::set<std::string, std::less<>> words_;
  std::map<std::string, std::string> by_lower_case_;
};

}  // namespace tempter
