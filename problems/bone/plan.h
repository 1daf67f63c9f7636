// The cases of a check, the same for the same seed. Each stage is made and solved on first use and
// then shared by all submissions, so a wrong program does not wait for cases that it never sees.
#pragma once

#include <array>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/maze.h"

namespace tempter {

/// In the order in which they run.
enum class StageId : std::uint8_t {
  Sample,
  FirstLook,
  Alone,
  Timing,
  Small,
  Generated,
  Census,
  Hard,
  /// One short file, run again and again, for a failure that comes and goes.
  Repeated,
  /// Every maze of 10 cells: an extra, which a slow program need not finish.
  TenCells,
  /// Not part of the search: these tell the catalogued faults apart.
  Probes,
};
inline constexpr int kSearchStages = static_cast<int>(StageId::Probes);

class Stage {
 public:
  Stage() = default;
  explicit Stage(Cases cases);

  const Cases& cases() const { return cases_; }
  /// Complete judge input for `count` cases from `first`, and its answers.
  std::string input(std::size_t first, std::size_t count) const;
  std::vector<bool> answers(std::size_t first, std::size_t count) const;

 private:
  Cases cases_;
  std::vector<bool> answers_;
  std::string text_;
  std::vector<std::size_t> offsets_;
};

std::string_view stage_name(StageId id);
std::size_t cases_per_file(StageId id);

class Plan {
 public:
  Plan(std::uint64_t seed, int max_side) : seed_(seed), max_side_(max_side) {}

  /// Safe to call from several threads.
  const Stage& stage(StageId id) const;
  std::uint64_t seed() const { return seed_; }
  int max_side() const { return max_side_; }

 private:
  Cases make_cases(StageId id) const;

  std::uint64_t seed_;
  int max_side_;
  mutable std::array<Stage, kSearchStages + 1> stages_;
  mutable std::array<std::once_flag, kSearchStages + 1> made_;
};

}  // namespace tempter
