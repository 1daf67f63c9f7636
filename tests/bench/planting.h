// Plants slips in a correct source. Many do not compile or do no harm, which `check` finds out.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace tempter {

enum class Slip : std::uint8_t {
  Operator,
  Constant,
  Variable,
  Swap,
  DeletedStatement,
  DeletedTerm,
  MovedStatement,
};
inline constexpr std::array<std::string_view, 7> kSlipNames{
    "operator",          "constant",     "variable",       "swap",
    "deleted statement", "deleted term", "moved statement"};

struct PlantedSource {
  std::string source;
  /// For each slip: the lines that were changed, and those on both sides of one that was taken
  /// away.
  std::vector<std::set<int>> lines;
};

/// Adds a slip to those that `before` has. Nothing if the source has no place for that slip.
std::optional<PlantedSource> plant(const PlantedSource& before, bool is_python, Slip slip,
                                   Random& random);

}  // namespace tempter
