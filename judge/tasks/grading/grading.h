// `audit` for a problem of the user's own: what its tests let through. `export` begins with the
// same.
#pragma once

#include "base/errors.h"
#include "base/stopwatch.h"
#include "judge/custom/custom_problem.h"
#include "judge/explain/mutants/mutants.h"
#include "judge/search/rivals/disagreements.h"
#include "judge/tasks/opponents.h"

namespace tempter {

struct GradingOptions {
  std::uint64_t seed = 0;
  int jobs = 1;
  /// No new step begins after this long.
  double seconds = 0;
  bool shrinks_killers = true;
  Progress progress = no_progress;
  Stopwatch clock;

  /// Whether less than that share of the time is used.
  bool has_time(double share = 1) const { return clock.seconds() < share * seconds; }
  void require_time(double share = 1) const {
    if (!has_time(share)) throw HarnessError("the time ran out");
  }
  void show_progress(const std::string& remark) const {
    progress(clock.seconds() / seconds, remark);
  }
};

struct FlawedTest {
  fs::path file;
  /// It is illegal, or has the same input as that file.
  std::variant<custom::Refusal, fs::path> flaw;
};

struct TestRun {
  /// Nothing if it was not run.
  std::optional<Verdict> verdict;
  double seconds = 0;
};

struct GradedProgram : Opponent {
  /// The package says that it is right.
  bool is_accepted = false;
  double time_limit = 0;
  /// For each of the problem's different tests.
  std::vector<TestRun> runs;
};

/// A mutant that passes every test, and is wrong.
struct SurvivingMutant {
  MutantName name;
  /// Legal inputs on which it fails, and the smallest that is known.
  std::vector<Case> killers;
  Case smallest;
  /// How many inputs were tried for each of those.
  double rarity = 0;
  std::function<bool(const Test&)> fails;
};

struct UnreachedBound {
  grammar::Bound bound;
  /// A legal input that does reach it.
  Case input;
};

struct Grading {
  /// The different tests.
  std::vector<fs::path> tests;
  std::vector<FlawedTest> flawed_tests;
  /// Those that pass the tests and are wrong come first.
  std::vector<GradedProgram> programs;
  /// Between accepted solutions, on new inputs. The members of their camps are `disputants`.
  std::vector<Disagreement> disputes;
  std::vector<std::string> disputants;
  std::vector<UnreachedBound> unreached;

  std::size_t killed_mutants = 0;
  /// No input was found on which they are wrong, so they may be right.
  std::size_t undecided_mutants = 0;
  std::vector<SurvivingMutant> survivors;
  /// The new inputs that cost the first accepted solution most, the costliest first. They are only
  /// those that cost more than any test.
  std::vector<Case> slowest;

  /// Plural nouns for what the time, Ctrl-C or the problem did not allow.
  std::vector<std::string> left_out;
  /// What the survivors run in.
  std::vector<std::unique_ptr<Mutants>> schemata;
};

/// Judges the package's own solutions, and `others`. After Ctrl-C it returns what it has.
Grading grade_tests(const custom::CustomProblem& problem, const SubmissionList& others,
                    const GradingOptions& options);

// Its parts.
void grade_programs(Grading& grading, const custom::CustomProblem& problem, const Plan& plan,
                    const SubmissionList& others, const GradingOptions& options);
void find_disputes(Grading& grading, const custom::CustomProblem& problem, const Plan& plan,
                   const GradingOptions& options);
void grade_mutants(Grading& grading, const custom::CustomProblem& problem, const Plan& plan,
                   const GradingOptions& options);

}  // namespace tempter
