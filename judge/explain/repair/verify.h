// The only judge of a repair: the user's own file with the edits in it, built afresh and put
// through the whole check on cases that the search has not seen.
#pragma once

#include "judge/explain/repair/candidate_tests.h"
#include "judge/explain/repair/repair.h"
#include "judge/explain/repair/style.h"
#include "judge/search/search.h"

namespace tempter {

class Verifier {
 public:
  /// The arguments must outlive it.
  Verifier(const Program& program, const Outline& outline, const std::vector<Edit>& edits,
           const Problem& problem, const Failure& failure, const RepairOptions& options);

  Verification verify(const EditSet& chosen);

  /// Nothing if the edits do not build, or read a variable that has no value.
  std::optional<Repair> unchecked(const EditSet& chosen) const;
  /// Each edit with an input on which the program, built with all the others, still fails.
  /// `is_complete` if `chosen` has passed.
  std::vector<MadeEdit> told_apart(const EditSet& chosen, const CandidateTests& tests,
                                   bool is_complete) const;
  /// The last one that passed.
  const std::optional<Repair>& repair() const { return repair_; }
  /// The first that failed for nothing but the undefined behaviour in its `remaining_report`.
  const std::optional<Repair>& withheld() const { return withheld_; }

 private:
  /// Null if they do not compile.
  std::unique_ptr<Program> built_with(const EditSet& chosen, Repair& repair) const;
  bool reads_unset_variable(const Program& patched) const;
  std::unique_ptr<Plan> unseen_plan();
  std::optional<Verification> earlier_failure(const Tester& tester) const;
  bool was_there_before(const EditSet& chosen, int line, const Test& test);
  std::vector<MadeEdit> described(const EditSet& chosen) const;

  const Program& program_;
  const Outline& outline_;
  const std::vector<Edit>& edits_;
  const Problem& problem_;
  const RepairOptions& options_;
  Style style_;
  /// What the program or a candidate failed on. They come first, as most failures recur.
  std::vector<Test> failed_;
  std::uint64_t seeds_used_ = 0;
  std::optional<Repair> repair_;
  std::optional<Repair> withheld_;
  /// For the next candidate. The first is made while the search runs.
  std::unique_ptr<Plan> plan_ = unseen_plan();
  std::jthread making_plan_ = plan_->make_ahead(options_.jobs);
};

}  // namespace tempter
