// A problem of the user's own. A case is a whole file, and every case that comes from here is known
// to be legal.
#pragma once

#include "judge/custom/failure_notes.h"
#include "judge/custom/stages.h"

namespace tempter::custom {

class CustomProblem : public Problem {
 public:
  /// Builds the problem's programs. Throws InputError, also if they could test nothing.
  CustomProblem(Description description, const JudgeOptions& options, std::uint64_t seed,
                int jobs = 1);

  std::span<const Stage> stages() const override { return stages_; }
  std::vector<InputForm> input_forms() const override;
  bool has_one_case_to_a_file() const override { return true; }
  std::string text_of(std::span<const Case> cases) const override;
  Input cases_in(std::string_view text, const std::string& name) const override;
  bool is_legal(const Case& question) const override;
  std::string answer(const Case& question) const override { return answers_.answer(question); }
  bool has_answer(const Case& question) const override { return answers_.has_answer(question); }
  Comparison compare(const Test& test, std::string_view output) const override;
  bool outputs_agree(const Test& test, std::string_view one, std::string_view other) const override;
  std::size_t longest_right_output(const Test& test) const override;
  bool stands_by(const Test& test, Verdict verdict) const override;

  Input smaller_forms(const Case& /*failing*/) const override { return {}; }
  std::vector<LazyCase> lazy_smaller_forms(const Case& failing) const override;
  Input smallest_cases(const Case* /*bound*/, bool /*thorough*/) const override { return {}; }
  Input extreme_cases() const override { return {}; }

  Input fresh_cases(Random& random) const override;
  Input mutant(const Input& parent, std::span<const int> hints, Random& random) const override;
  Input neighbours(const Case& /*centre*/, Random& /*random*/) const override { return {}; }

  Account omissions() const override { return omissions_in(facts()); }
  std::optional<std::string> obstacle(const Test* failing) const override;

  FailureNotes notes_on(const std::optional<Failure>& failure) const;
  /// A smaller failure, where only a generator makes inputs and nothing can say what is legal.
  std::optional<Failure> unvalidated_failure(const Program& program, const Failure& failure) const;

  /// Nothing if it is legal, or if nothing can decide that.
  std::optional<Refusal> refusal_of(const std::string& input) const;
  /// Settles an input that the user has handed in, and that is not refused.
  Answers::Outcome admit(const std::string& input, bool asks_all = false) const;

  /// So far.
  ProblemFacts facts() const { return facts_.read(); }
  /// The same dispute on the smallest legal input that is found for it.
  Dispute shrunk(Dispute dispute) const;

  /// With the time limit that the problem sets.
  const JudgeOptions& limits() const { return references_.limits(); }
  const Description& description() const { return description_; }
  const Legality& legality() const { return legality_; }
  const GivenTests& given() const { return given_; }
  const Inputs& inputs() const { return inputs_; }
  const References& references() const { return references_; }
  const Answers& answers() const { return answers_; }
  const CaseMaker& maker() const { return maker_; }

 private:
  double settle_time_limit(const JudgeOptions& options, int jobs);
  bool can_answer_new_inputs() const;
  bool do_references_print_nothing() const;

  Description description_;
  mutable FactBook facts_;
  GivenTests given_;
  Legality legality_;
  References references_;
  Inputs inputs_;
  Answers answers_;
  CaseMaker maker_;
  std::vector<Stage> stages_;
};

}  // namespace tempter::custom
