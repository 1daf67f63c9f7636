// The programs that say what is right. Each that the user named is asked about every input. Of a
// package's accepted solutions only the quickest to start is, and the others are asked on demand.
#pragma once

#include "judge/custom/facts.h"
#include "judge/custom/outputs.h"
#include "judge/custom/tool.h"

namespace tempter::custom {

struct Consultation {
  /// Set if at least one answered, and none disputes it.
  std::optional<std::string> answer;
  std::optional<Dispute> dispute;
  /// How many answered.
  std::size_t answers = 0;
  /// Set in place of `answer` if the checker fails when it is given that as the right one. A
  /// checker may demand more of an input, or of a right answer, than anything else does.
  std::optional<std::string> checker_failure;
  /// The greatest share of its time limit, and of its memory limit, that an accepted solution took.
  double time_share = 0;
  double memory_share = 0;
};

struct Question {
  std::string_view input;
  const OutputRules& rules;
  /// For a program that starts quickly.
  double seconds = 1;
  /// Every accepted solution too.
  bool asks_all = false;
  /// In fresh processes, which are timed, and as the submission is built.
  bool is_final = false;
  /// An answer that they must agree with, and where it comes from.
  const std::string* expected = nullptr;
  std::string source;
};

/// Safe to use from several threads.
class References {
 public:
  /// Throws InputError if a named reference or the checker cannot be built.
  References(const Description& problem, const JudgeOptions& options, FactBook& facts);

  bool is_empty() const { return usual_.empty(); }
  bool has_named() const { return !problem_.references.empty(); }
  bool starts_slowly() const;
  /// Builds them all.
  std::size_t count() const { return usual_.size() + others().size(); }
  const Checker* checker() const { return checker_.get(); }

  /// The accepted solutions. It builds them all.
  std::vector<const Tool*> accepted() const;
  /// The named references, and then the accepted solutions. It builds them all.
  std::vector<const Tool*> all() const { return tools_to_ask(true); }
  /// Those that a submission is held to.
  const JudgeOptions& limits() const { return options_; }
  void set_limits(const JudgeOptions& options) { options_ = options; }

  /// Throws HarnessError if the checker fails with an answer that it has taken, or a given one.
  Consultation ask(const Question& question) const;

 private:
  using Tools = std::vector<std::unique_ptr<Tool>>;

  std::unique_ptr<Tool> build_accepted(const fs::path& path) const;
  const Tools& others() const;
  std::vector<const Tool*> tools_to_ask(bool asks_all) const;
  Comparison judged(const Question& question, const RunResult& run,
                    const std::string* expected) const;

  const Description& problem_;
  JudgeOptions options_;
  FactBook& facts_;
  std::unique_ptr<Checker> checker_;
  Tools usual_;
  std::vector<fs::path> unbuilt_;
  mutable std::once_flag built_;
  mutable Tools others_;
};

/// The problem's own programs get room to spare, whatever the submission's limit.
JudgeOptions options_for_tools(JudgeOptions options);

}  // namespace tempter::custom
