// Judges files of cases, and cuts up those that end badly.
//
// A file that ends in a crash, or runs out of time or memory, is cut into smaller ones. That finds
// a wrong answer which the crash hid, and the single case that breaks a limit. A long file may take
// long, as no number of cases is promised. But if all its parts are quick, then one case makes the
// program stall on a later one, and that is TLE.
#pragma once

#include "judge/search/search.h"

namespace tempter {

class FileJudge {
 public:
  using Cut = std::function<Test(std::size_t first, std::size_t count)>;

  /// `gives_up_early` is as in SearchOptions.
  explicit FileJudge(const Tester& tester, bool gives_up_early = false)
      : tester_(&tester), gives_up_early_(gives_up_early) {}

  /// Runs `total` cases a file at a time, and returns how many there was time for.
  std::size_t run_cases(const Stage& stage, std::size_t total, const Cut& cut, bool is_bounded);
  void run_timing_file(const Test& test);
  /// A stray write does harm only with some layouts of memory, and each process draws a new one.
  /// Each run begins at another case, as only the first meets variables that were never set.
  void run_repeatedly(const Stage& stage, std::size_t total, const Cut& cut);

  /// Whether more cases could change nothing.
  bool is_settled() const;

  /// A judge for one later stage, which starts with an empty result. It gives up once
  /// `is_needless` says so.
  FileJudge for_one_stage(std::function<bool()> is_needless) const;
  /// As if this judge, which has no failure, had run that stage itself.
  void take_over(FileJudge other);

  SearchResult result;

 private:
  double time_unit() const;
  bool has_time() const;
  double startup_seconds() const { return quickest_run_.value_or(0); }
  double seconds_for_a_file() const;
  bool is_timed_alone() const;
  /// Whether each case gets only a moment, as no verdict could come of waiting for it.
  bool is_rationed() const;

  void keep(const Test& test, const Trial& trial);
  void note_time(const Trial& trial);
  bool passes_when_warm(const Test& test);
  /// Whether warm runs have dealt with the case.
  bool is_screened(const Test& test);
  Trial run_file(const Test& test);
  /// Returns the time that the cases took, start-up aside; nothing unless every file finished.
  std::optional<double> run_in_files(std::size_t first, std::size_t end, std::size_t largest);
  std::optional<double> run_or_split(std::size_t first, std::size_t count);
  void confirm_stall(const Test& test, double seconds_of_parts);

  const Tester* tester_;
  bool gives_up_early_;
  std::function<bool()> is_needless_;
  int crashed_runs_ = 0;
  /// Stands for the time that the program needs before its first case.
  std::optional<double> quickest_run_;
  std::optional<double> quickest_forked_run_;

  // Of the stage at hand.
  const Stage* stage_ = nullptr;
  const Cut* cut_ = nullptr;
  std::size_t file_size_ = 1;
  std::size_t tested_ = 0;
  /// Every file so far has passed in a runtime that warms up.
  bool stays_warm_ = false;
  bool is_bounded_ = true;
  double spent_ = 0;
};

}  // namespace tempter
