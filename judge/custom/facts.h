// What there is to report about a problem itself, apart from any submission.
#pragma once

#include <map>
#include <mutex>
#include <variant>

#include "base/process/process.h"
#include "judge/custom/grammar/reader.h"
#include "judge/custom/grammar/writer.h"
#include "judge/custom/infer/form.h"
#include "judge/search/account.h"
#include "judge/search/problem.h"

namespace tempter::custom {

/// Why an input is not legal.
struct Refusal {
  /// The grammar or the validator.
  std::string by;
  std::variant<grammar::Violation, RunResult> reason;
};

/// A legal input on which a reference crashes or departs from the expected output.
struct Dispute {
  std::string input;
  /// Where the expected output comes from: a file of answers or another reference. It is empty if
  /// there was none yet, or if the checker refuses the reference's own output.
  std::string source;
  std::string expected;
  std::string reference;
  RunResult run;
  Comparison comparison;
};

struct ProblemFacts {
  std::size_t given_tests = 0;
  /// Whether there are any other inputs.
  bool makes_inputs = false;
  /// The samples from whose form inputs were made, for want of a grammar or generator.
  std::size_t inferred_from = 0;
  /// That form, with its limits. It is a guess if no validator passed the inputs.
  std::optional<Form> form;
  bool is_form_guessed = false;
  std::string generator;
  /// Set if all the seeds that were tried gave only so few different inputs.
  std::optional<std::size_t> few_generated_inputs;
  /// One seed gave different inputs.
  bool generator_is_unsteady = false;

  /// Programs of a package that could not be built, each with the cause.
  std::map<std::string, std::string> unused_programs;
  /// Why the validators cannot say what is legal. It is empty if they can.
  std::string validator_trouble;
  /// Inputs from the generator that were refused, and the first refusal.
  std::size_t illegal_inputs = 0;
  std::optional<Refusal> first_refusal;
  /// New inputs from a grammar, given or inferred, that were put to the validators; those that were
  /// refused; and the first refusal.
  std::size_t written_inputs = 0;
  std::size_t refused_written = 0;
  std::optional<Refusal> first_refused_written;
  /// Set if the validators refuse every given test.
  std::optional<Refusal> refused_sample;
  /// Attempts to write from the grammar, those that failed, and why the last one did.
  std::string grammar;
  std::size_t attempts = 0;
  std::size_t failed_attempts = 0;
  std::optional<grammar::Obstacle> obstacle;

  /// The grammar allows longer inputs than were written.
  bool was_length_capped = false;
  std::size_t too_slow_for_reference = 0;
  /// Inputs on which a program was past a limit that the accepted solutions hardly keep either.
  std::size_t unfair_inputs = 0;
  /// By the stage: how many inputs it still lacked when the problem's programs had used up its
  /// time.
  std::map<std::string, std::size_t> unmade_inputs;
  /// The limit that the accepted solutions set, where none is stated.
  std::optional<double> derived_time_limit;
  /// New inputs on which the checker fails with the reference's own answer, and how it first did.
  std::size_t uncheckable_inputs = 0;
  std::string checker_failure;
  /// The checker takes a reference's output as an output, but not in place of an answer file.
  bool are_answers_hints = false;
  /// The shortest so far.
  std::optional<Dispute> dispute;
};

/// Whether the grammar failed so often that inputs of some sizes may be missing.
inline bool is_hard_to_write(const ProblemFacts& facts) {
  constexpr std::size_t kAttemptsForAFailure = 20;
  return facts.obstacle && facts.failed_attempts * kAttemptsForAFailure >= facts.attempts;
}

inline bool is_mostly_refused(const ProblemFacts& facts) {
  return facts.first_refused_written && 2 * facts.refused_written > facts.written_inputs;
}

/// What the problem could not supply, for the account of a check.
Account omissions_in(const ProblemFacts& facts);

/// The facts, for several threads to add to.
class FactBook {
 public:
  template <class Change>
  void update(const Change& change) {
    const std::lock_guard lock(mutex_);
    change(facts_);
  }

  ProblemFacts read() const {
    const std::lock_guard lock(mutex_);
    return facts_;
  }

 private:
  mutable std::mutex mutex_;
  ProblemFacts facts_;
};

}  // namespace tempter::custom
