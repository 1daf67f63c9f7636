// Stages, mutators, shrink passes, explainers and repair edits are rows of tables. Each row is
// counted, and can be switched off, so that its worth can be measured.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// A row of a table. The user names it as "table/name", with hyphens for blanks.
struct Technique {
  /// "stage", "mutator", "shrink", "explainer" or "edit".
  std::string_view table;
  std::string_view name;

  bool is_on() const;
  /// Enters one use, and whether that found or mended something.
  void count(bool has_helped) const;
  /// For a mutator or a shrink pass, whose worth shows only once its input has been run.
  void propose() const;
};

/// Counts the techniques that this thread has proposed since the last call.
void count_proposals(bool have_helped);
/// Proposals are many, and are noted only after this.
void note_proposals(bool is_on);

struct TechniqueCount {
  std::string name;
  std::uint64_t uses = 0;
  std::uint64_t helped = 0;
};

/// Replaces the set of those that are off. Call it before any thread starts.
void switch_off(const std::vector<std::string>& names);
/// Those of them that no table has asked about, which are probably misspelled.
std::vector<std::string> unmet_switches();
/// In the order of their names.
std::vector<TechniqueCount> technique_counts();

}  // namespace tempter
