// The cases of a check, the same for the same seed. Each stage is made and solved on first use and
// then shared by all programs, so a wrong program does not wait for cases that it never sees.
#pragma once

#include <mutex>
#include <thread>

#include "judge/search/problem.h"

namespace tempter {

/// Safe to use from several threads. Stages are numbered as in the problem's table.
class Plan {
 public:
  Plan(const Problem& problem, std::uint64_t seed)
      : problem_(problem), seed_(seed), stages_(problem.stages().size()) {}

  /// In cases.
  std::size_t size(std::size_t stage) const;
  /// A file with at most `count` of the stage's cases, from `first`.
  Test file(std::size_t stage, std::size_t first = 0, std::size_t count = SIZE_MAX) const;

  /// The indices of at most `most` of the stage's cases, evenly apart.
  std::vector<std::size_t> spread(std::size_t stage, std::size_t most) const;

  /// Makes the cheap stages on a spare core, until the result is destroyed. Does nothing for one
  /// job.
  [[nodiscard]] std::jthread make_ahead(int jobs) const;

  const Problem& problem() const { return problem_; }
  std::uint64_t seed() const { return seed_; }

 private:
  struct SolvedStage {
    std::once_flag made;
    Input cases;
    std::vector<std::string> answers;
  };

  const SolvedStage& solved(std::size_t stage) const;

  const Problem& problem_;
  std::uint64_t seed_;
  mutable std::vector<SolvedStage> stages_;
};

/// The first file of the first stage, which is the problem's sample.
Test sample_of(const Problem& problem);

/// Whether `cases` are those of a timing stage, which are the same for every seed.
bool is_timing_file(const Problem& problem, const Input& cases);

}  // namespace tempter
