// One C, C++ or Java source that holds many edits, each behind a switch that is set for a run. It
// also counts its work, and notes which statements it reaches.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/explain/repair/run/sites.h"

namespace tempter {

/// The array of switches. The first part is indexed by edit, and the next three by Node::id. A
/// node's own switch spares a run from asking for each of its edits.
namespace switches {
inline constexpr std::size_t kMostEdits = 16'000;
inline constexpr std::size_t kMostNodes = 16'000;
inline constexpr std::size_t kReplaced = kMostEdits;
inline constexpr std::size_t kInsertedAt = kReplaced + kMostNodes;
/// One byte, of Hazard.
inline constexpr std::size_t kHazards = kInsertedAt + kMostNodes;
inline constexpr std::size_t kReached = kHazards + 1;
}  // namespace switches

struct SwitchedSource {
  std::string text;
  /// By line of `text`, the edits to suspect if the compiler refuses that line.
  std::map<int, EditSet> suspects;
};

/// `sites` is by edit. The changes of `fixed` are simply made; they must be replacements.
SwitchedSource switched_source(const Outline& outline,
                               const std::map<std::size_t, std::vector<Site>>& sites,
                               const std::vector<Change>& fixed);

}  // namespace tempter
