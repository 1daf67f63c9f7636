// Turns drafts into tests, and keeps their answers. Only what has come through here convicts.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "judge/custom/given_tests.h"
#include "judge/custom/inputs.h"
#include "judge/custom/references.h"

namespace tempter::custom {

/// Safe to use from several threads.
class Answers {
 public:
  enum class Outcome : std::uint8_t { Answered, Illegal, TooSlow, Disputed, Uncheckable };

  Answers(const Description& problem, const GivenTests& given, const Inputs& inputs,
          const References& references, FactBook& facts);

  Outcome settle(const Draft& draft, double seconds, bool asks_all = false) const;
  /// For an input that is too large to be worth asking about. True if it is legal.
  bool admit_unasked(const Draft& draft) const;
  /// False for a legal input that the references were too slow for, or were not asked about.
  bool has_answer(const std::string& input) const;
  /// False while every answer, if there was any, has been blank.
  bool has_seen_output() const { return has_seen_output_; }
  /// Puts it to all references, and keeps no answer. It is answered only if two outputs were
  /// compared, of which a given answer may be one.
  Outcome cross_check(const Draft& draft, double seconds) const;
  bool has_references() const { return !references_.is_empty(); }
  bool has_checker() const { return references_.checker() != nullptr; }
  /// For a settled input. Throws HarnessError if its answer was dropped and cannot be had again.
  std::string answer(const std::string& input) const;

  /// Null for an input that is no given test.
  const GivenCase* given(const std::string& input) const { return given_.find(input); }
  const OutputRules& rules_for(const std::string& input) const;

  /// Asks all references afresh, once for each input.
  bool stands_by(const Test& test, Verdict verdict) const;

  /// A reference that the user named has failed, so its other answers are worth nothing.
  bool is_discredited() const { return is_discredited_; }

 private:
  struct Entry {
    Outcome outcome = Outcome::Illegal;
    std::string answer;
    /// How many outputs agree on it.
    std::size_t witnesses = 0;
    /// A given answer stands although a reference departs from it.
    bool is_disputed = false;
  };

  Entry consult(const Draft& draft, double seconds, bool asks_all) const;
  void record(const Dispute& dispute) const;

  const Description& problem_;
  const Inputs& inputs_;
  const References& references_;
  FactBook& facts_;
  const GivenTests& given_;
  mutable std::atomic<bool> is_discredited_{false};
  mutable std::atomic<bool> has_seen_output_{false};

  mutable std::mutex mutex_;
  // All are by the hash of the input.
  mutable std::unordered_map<std::string, Entry> entries_;
  mutable std::unordered_map<std::string, Consultation> final_words_;
  mutable std::unordered_set<std::string> unanswered_;
  mutable std::size_t kept_bytes_ = 0;
};

}  // namespace tempter::custom
