// Plants slips in a correct source. Many do not compile or do no harm, which `check` finds out.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>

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
  TwoAtOnce,
};
inline constexpr std::array<std::string_view, 8> kSlipNames{
    "operator",          "constant",     "variable",        "swap",
    "deleted statement", "deleted term", "moved statement", "two at once"};

struct PlantedSource {
  std::string source;
  /// Those that were changed, and those on both sides of one that was taken away.
  std::set<int> lines;
};

/// Nothing if the source has no place for that slip.
std::optional<PlantedSource> plant(std::string_view source, bool is_python, Slip slip,
                                   Random& random);

}  // namespace tempter
