// Fuzzes programs against each other: on the problem's stages first, and then on mutants.
#pragma once

#include "judge/search/hunt/hunt.h"
#include "judge/search/rivals/disagreements.h"

namespace tempter {

struct ContestOptions {
  HuntOptions hunt;
  /// It ends soon after its latest finding, without using up its time.
  bool is_hasty = false;
  /// Run before any other input, such as the findings of an earlier run.
  std::vector<Input> first;
  /// As in Disagreements.
  std::function<bool(const Test&)> is_plausible;
  /// Called once if nothing is found for a good while. May be empty.
  std::function<void()> on_fruitless;
  /// Called for one at a time, as soon as it is shrunk.
  std::function<void(const Disagreement&)> on_found;
};

struct ContestResult {
  /// On which at least two programs were compared, and the different files that held those.
  std::uint64_t cases = 0;
  std::uint64_t inputs = 0;
  std::size_t corpus_inputs = 0;
  std::size_t resumed_inputs = 0;
  /// As in Panel.
  std::vector<std::uint64_t> unfinished_runs;
  /// An input on which they all agree, although the problem knows them to be wrong.
  std::optional<Test> common_mistake;
};

/// After Ctrl-C it returns what it has.
ContestResult hold_contest(const Problem& problem, const std::vector<Rival>& rivals,
                           const ContestOptions& options, const Progress& progress);

}  // namespace tempter
