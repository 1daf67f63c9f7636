// The problem's own tests. They stay on the disk, so memory follows the largest and not their sum.
#pragma once

#include <unordered_map>

#include "judge/custom/description.h"

namespace tempter::custom {

struct GivenCase {
  GivenTest files;
  std::size_t input_bytes = 0;

  // These throw InputError.
  std::string input() const;
  std::string answer() const;
  bool has_answer() const { return !files.answer.empty(); }
};

class GivenTests {
 public:
  /// Throws InputError, also for two tests that demand different answers to one input.
  explicit GivenTests(const Description& problem);

  /// One for each different input.
  const std::vector<GivenCase>& all() const { return cases_; }
  /// Null for an input that is no given test.
  const GivenCase* find(std::string_view input) const;
  /// The further tests that have the input of `first`, and an answer.
  std::vector<GivenCase> repeats_of(const GivenCase& first) const;
  /// The first few inputs that have at most `bytes`.
  std::vector<std::string> inputs_up_to(std::size_t bytes) const;
  /// Of all the inputs.
  std::string key() const { return content_hash(hashes_); }

 private:
  std::vector<GivenCase> cases_;
  std::unordered_map<std::string, std::size_t> by_hash_;
  std::multimap<std::size_t, GivenCase> repeats_;
  std::string hashes_;
};

}  // namespace tempter::custom
