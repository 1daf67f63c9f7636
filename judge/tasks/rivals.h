// `tempter fuzz A B`: the programs that are run against each other, on the maze or on any problem.
#pragma once

#include "base/errors.h"
#include "judge/custom/custom_problem.h"
#include "judge/intake/submissions.h"
#include "judge/search/rivals/contest.h"

namespace tempter {

class RivalField {
 public:
  /// Before the problem is built: its references become rivals, and its form may be guessed.
  void take_over(custom::Description& problem);
  /// `own` is null for the maze. Throws InputError unless two of them can be run.
  void build(const SubmissionList& programs, const JudgeOptions& options, int jobs,
             const custom::CustomProblem* own);

  const std::vector<Rival>& rivals() const { return rivals_; }
  /// Why some of the programs are no rivals.
  const std::vector<std::string>& left_out() const { return left_out_; }
  bool is_guessing() const { return own_ != nullptr && own_->inputs().is_guessing(); }

  /// Begins with the findings under `out`, and keeps its corpus there.
  ContestResult fuzz(const Problem& problem, ContestOptions options, const fs::path& out,
                     const Progress& progress) const;

 private:
  bool is_read_well(const std::string& input) const;

  std::vector<fs::path> references_;
  const custom::CustomProblem* own_ = nullptr;
  std::vector<Rival> rivals_;
  std::vector<std::string> left_out_;
  /// For each rival: text after the end of a sample changes nothing.
  std::vector<std::uint8_t> stops_at_the_end_;
};

/// For tests that fit no form, with what to give instead.
InputError formless_samples(const custom::GivenTests& tests);

}  // namespace tempter
