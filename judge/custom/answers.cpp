#include "judge/custom/answers.h"

#include "base/errors.h"
#include "base/scan.h"
#include "judge/custom/outputs.h"

namespace tempter::custom {
namespace {

/// A long hunt would otherwise fill the memory.
constexpr std::size_t kMostKeptBytes = 256 << 20;
constexpr std::size_t kBytesOfAnEntry = 150;
/// For an input that was answered once, or that the user handed in.
constexpr double kSecondsForAKnownInput = 10;

}  // namespace

Answers::Answers(const Description& problem, const GivenTests& given, const Inputs& inputs,
                 const References& references, FactBook& facts)
    : problem_(problem), inputs_(inputs), references_(references), facts_(facts), given_(given) {}

const OutputRules& Answers::rules_for(const std::string& input) const {
  const GivenCase* own = given(input);
  return own ? own->files.rules : problem_.rules;
}

void Answers::record(const Dispute& dispute) const {
  if (references_.has_named()) is_discredited_ = true;
  facts_.update([&](ProblemFacts& all) {
    if (!all.dispute || dispute.input.size() < all.dispute->input.size()) all.dispute = dispute;
  });
}

Answers::Entry Answers::consult(const Draft& draft, double seconds, bool asks_all) const {
  const GivenCase* own = given(draft.text);
  if (!own && !inputs_.is_legal(draft)) return {};
  if (references_.is_empty() && !(own && own->has_answer())) return {Outcome::Answered, ""};
  Question question{draft.text, rules_for(draft.text), seconds, asks_all};
  const std::string given_answer = own && own->has_answer() ? own->answer() : "";
  if (own && own->has_answer()) {
    question.expected = &given_answer;
    question.source = own->files.answer.string();
  }
  Consultation heard = references_.ask(question);
  if (heard.dispute) {
    question.is_final = true;  // only a fresh process counts against a program
    heard = references_.ask(question);
  }
  if (heard.dispute) record(*heard.dispute);
  if (heard.answer && !trimmed(*heard.answer).empty()) has_seen_output_ = true;
  if (question.expected)
    return {Outcome::Answered, *question.expected, heard.answers + 1, heard.dispute.has_value()};
  if (heard.answer) return {Outcome::Answered, std::move(*heard.answer), heard.answers};
  if (heard.dispute) return {Outcome::Disputed, ""};
  if (const std::optional<std::string>& failure = heard.checker_failure) {
    facts_.update([&](ProblemFacts& all) {
      if (all.uncheckable_inputs++ == 0) all.checker_failure = *failure;
    });
    return {Outcome::Uncheckable, ""};
  }
  facts_.update([](ProblemFacts& all) { ++all.too_slow_for_reference; });
  return {Outcome::TooSlow, ""};
}

Answers::Outcome Answers::settle(const Draft& draft, double seconds, bool asks_all) const {
  const std::string key = content_hash(draft.text);
  {
    const std::lock_guard lock(mutex_);
    const auto known = entries_.find(key);
    if (known != entries_.end() &&
        (known->second.outcome != Outcome::Illegal || draft.origin == Draft::Origin::Inferred)) {
      return known->second.outcome;
    }
  }
  if (is_discredited_ && !given(draft.text)) return Outcome::Disputed;
  Entry entry = consult(draft, seconds, asks_all);
  const std::lock_guard lock(mutex_);
  if (entry.outcome == Outcome::TooSlow) {
    unanswered_.insert(key);
  } else {
    unanswered_.erase(key);
  }
  kept_bytes_ += kBytesOfAnEntry + entry.answer.size();
  if (kept_bytes_ > kMostKeptBytes) {
    entries_.clear();
    kept_bytes_ = 0;
  }
  return (entries_[key] = std::move(entry)).outcome;
}

bool Answers::admit_unasked(const Draft& draft) const {
  if (!inputs_.is_legal(draft)) return false;
  const std::string key = content_hash(draft.text);
  const std::lock_guard lock(mutex_);
  if (!entries_.contains(key) && !given(draft.text)) unanswered_.insert(key);
  return true;
}

bool Answers::has_answer(const std::string& input) const {
  if (references_.is_empty()) return given(input) != nullptr && given(input)->has_answer();
  const std::lock_guard lock(mutex_);
  return unanswered_.empty() || !unanswered_.contains(content_hash(input));
}

Answers::Outcome Answers::cross_check(const Draft& draft, double seconds) const {
  const Entry entry = consult(draft, seconds, true);
  if (entry.is_disputed) return Outcome::Disputed;
  if (entry.outcome != Outcome::Answered || entry.witnesses > 1) return entry.outcome;
  facts_.update([](ProblemFacts& all) { ++all.too_slow_for_reference; });
  return Outcome::TooSlow;
}

std::string Answers::answer(const std::string& input) const {
  if (const GivenCase* own = given(input); own && own->has_answer()) return own->answer();
  {
    const std::lock_guard lock(mutex_);
    const auto known = entries_.find(content_hash(input));
    if (known != entries_.end() && known->second.outcome == Outcome::Answered)
      return known->second.answer;
  }
  Consultation heard = references_.ask({input, rules_for(input), kSecondsForAKnownInput});
  if (!heard.answer)
    throw HarnessError("the reference gives no answer to an input that it answered before");
  return std::move(*heard.answer);
}

bool Answers::stands_by(const Test& test, Verdict verdict) const {
  const GivenCase* own = given(test.cases.at(0));
  if (references_.is_empty() || (own && own->has_answer())) return true;
  // Where a package's own solution has no time, neither need the submission.
  if (!test.has_answer) return references_.has_named() || !is_time_or_memory(verdict);
  const std::string key = content_hash(test.cases[0]);
  std::unique_lock lock(mutex_);
  if (!final_words_.contains(key)) {
    lock.unlock();
    Consultation heard = references_.ask(
        {test.cases[0], rules_for(test.cases[0]), kSecondsForAKnownInput, true, true});
    if (heard.answer && references_.checker() == nullptr) {
      // The answer in hand may have come from another run, and a reference may be unsteady.
      const Comparison again =
          compare_tokens(test.expected, *heard.answer, rules_for(test.cases[0]));
      if (again.flaw != OutputFlaw::None) {
        heard.dispute = references_
                            .ask({test.cases[0], rules_for(test.cases[0]), kSecondsForAKnownInput,
                                  true, true, &test.expected, "an earlier run"})
                            .dispute;
        heard.answer.reset();
      }
    }
    if (heard.dispute) record(*heard.dispute);
    heard.dispute.reset();
    if (heard.answer) heard.answer->clear();
    lock.lock();
    final_words_[key] = std::move(heard);
  }
  const Consultation& heard = final_words_[key];
  const bool is_too_hard =
      !heard.answer ||
      (verdict == Verdict::TLE
           ? heard.time_share * (problem_.time_limit ? 1 : problem_.time_multiplier) > 1
           : verdict == Verdict::MLE && heard.memory_share > 1);
  if (is_too_hard) facts_.update([](ProblemFacts& all) { ++all.unfair_inputs; });
  return !is_too_hard;
}

}  // namespace tempter::custom
