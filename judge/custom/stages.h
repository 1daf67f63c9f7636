// The inputs of a check of the user's own problem: its own tests, and then ever larger ones.
#pragma once

#include "judge/custom/answers.h"

namespace tempter::custom {

/// Every case that it hands out is settled. Safe to use from several threads.
class CaseMaker {
 public:
  /// `has_slow_tools` if making an input starts an interpreter, so that fewer can be afforded.
  CaseMaker(const GivenTests& given, const Inputs& inputs, const Answers& answers, FactBook& facts,
            bool wants_inputs, bool has_slow_tools, double time_limit, int jobs);

  /// False if the given tests are all that there is.
  bool makes_inputs() const {
    return wants_inputs_ && (inputs_.has_generator() || inputs_.has_form());
  }

  std::vector<Stage> stages() const;
  /// The given tests that have an answer, from a file or from a reference.
  const std::vector<const GivenCase*>& answered_tests() const;
  /// Whether an input of this size is worth a reference's time.
  bool may_be_answered(std::size_t bytes) const {
    return bytes <= std::max<std::size_t>(longest_answered_, 1);
  }
  /// Small ones.
  Input fresh_cases(Random& random, bool asks_all = false) const;
  /// `parent` may be null.
  std::optional<Case> mutant(const Case* parent, std::span<const int> hints, Random& random) const;

  /// For a reference on a small input, and on any other.
  static constexpr double kSecondsForASmallInput = 1;
  double seconds_for_a_large_input() const { return seconds_for_a_large_input_; }

 private:
  /// Makes the draft with this index. `is_cautious` once a reference has run out of time.
  using Source = std::function<std::optional<Draft>(std::size_t index, bool is_cautious, Random&)>;

  struct Batch {
    std::size_t count = 0;
    Source source;
    double seconds = kSecondsForASmallInput;
    bool asks_all = false;
    /// It also ends once it has this many bytes.
    std::size_t most_bytes = SIZE_MAX;
    /// Empty for a batch that is no stage.
    std::string name;
  };

  struct Making;

  Input make(const Batch& batch, Random& random) const;
  std::vector<Draft> next_drafts(const Batch& batch, Making& making, Random& random) const;
  bool gets_an_answer(const Draft& draft, const Batch& batch, Making& making) const;
  void keep_unanswered(Draft draft) const;
  Input unanswered_cases(Random& random) const;
  Source generated() const;
  Source growing(std::size_t count, std::int64_t top) const;
  Source of_scale(std::int64_t count) const;
  Source mixed() const;
  std::optional<Draft> mixed_draft(const Case* parent, std::span<const int> hints,
                                   Random& random) const;
  void add_written_stages(std::vector<Stage>& stages) const;
  Stage stage(std::string name, StageKind kind, std::size_t if_slow_to_start, std::size_t sanitized,
              Batch batch) const;

  const GivenTests& given_;
  const Inputs& inputs_;
  const Answers& answers_;
  FactBook& facts_;
  bool wants_inputs_;
  int jobs_;
  std::size_t effort_;
  double seconds_for_a_large_input_;

  mutable std::mutex mutex_;
  /// Legal inputs to mutate.
  mutable std::vector<Case> parents_;
  /// The longest few of the inputs that the references had no time for, and the given ones.
  mutable std::vector<Draft> unanswered_;
  mutable std::vector<const GivenCase*> unanswered_tests_;
  mutable std::once_flag tests_settled_;
  mutable std::vector<const GivenCase*> answered_tests_;
  mutable std::atomic<std::size_t> shortest_too_slow_{SIZE_MAX};
  mutable std::atomic<std::size_t> longest_answered_{0};
};

}  // namespace tempter::custom
