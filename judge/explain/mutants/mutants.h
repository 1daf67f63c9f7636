// The mutants of a right program, as mutant schemata: the edits that repair a program also break
// one, and one build holds nearly all of them.
#pragma once

#include <map>

#include "judge/explain/repair/run/runner.h"
#include "judge/search/problem.h"

namespace tempter {

struct MutantName {
  std::string program;
  int line = 0;
  /// As in an Edit.
  std::string before;
  std::string after;
};

class Mutants {
 public:
  /// What the program itself does on a test.
  struct Baseline {
    std::uint64_t work = 0;
    /// As in a CandidateRun.
    std::vector<std::uint8_t> reached;
  };

  enum class Fate : std::uint8_t { Passes, Fails, TakesTooLong };

  /// Null for a program that cannot be parsed. The arguments must outlive the result.
  static std::unique_ptr<Mutants> of(const Program& program, const Problem& problem,
                                     const Test& example, int jobs);

  std::size_t size() const { return edits_.size(); }
  MutantName name(std::size_t mutant) const;
  int threads() const { return runner_->threads(); }
  /// The work of about a tenth of a second.
  std::uint64_t moment() const { return runner_->ample_work(); }
  /// Whether it shows only in large inputs, as a smaller array does.
  bool needs_large_inputs(std::size_t mutant) const { return edits_[mutant].source == kNarrowing; }

  /// Nothing if this build of the program fails the test, or needs more than `most_work`.
  std::optional<Baseline> baseline(const Test& test, std::uint64_t most_work) const;
  Fate fate(std::size_t mutant, const Test& test, const Baseline& baseline) const;

 private:
  static constexpr std::string_view kNarrowing = "narrowing";

  Mutants(const Program& program, const Problem& problem, Outline outline)
      : program_(program), problem_(problem), outline_(std::move(outline)) {}

  void choose_edits(const Test& example);
  bool is_right(const CandidateRun& run, const Test& test) const;

  const Program& program_;
  const Problem& problem_;
  Outline outline_;
  std::vector<Edit> edits_;
  std::unique_ptr<CandidateRunner> runner_;
  /// For each narrowing, a build of its own. Null if it does not compile.
  std::map<std::size_t, std::unique_ptr<Program>> builds_;
};

/// Narrower integers and smaller arrays, the boldest first.
std::vector<Edit> narrowing_edits(const Outline& outline);

}  // namespace tempter
