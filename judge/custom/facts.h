// What there is to report about a problem itself, apart from any submission.
#pragma once

#include <map>
#include <mutex>
#include <variant>

#include "base/process/process.h"
#include "judge/custom/grammar/reader.h"
#include "judge/custom/grammar/writer.h"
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
  std::string generator;
  /// Different seeds gave the same input, or one seed gave different ones.
  bool generator_repeats = false;
  bool generator_is_unsteady = false;

  /// Programs of a package that could not be built, each with the cause.
  std::map<std::string, std::string> unused_programs;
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

  std::size_t too_slow_for_reference = 0;
  /// New inputs on which the checker fails with the reference's own answer, and how it first did.
  std::size_t uncheckable_inputs = 0;
  std::string checker_failure;
  /// The shortest so far.
  std::optional<Dispute> dispute;
};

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
