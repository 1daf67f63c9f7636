// Most of a C++ solution's compilation goes on reading <iostream>, which is the same every time.
#pragma once

#include <string>
#include <vector>

#include "judge/languages/recipe.h"

namespace tempter {

/// For what does not build in gcc's own standard, gnu++17. That comes first, because some programs
/// build in both and behave differently: since C++20, `cin >> row` stops where the array ends.
inline constexpr std::string_view kNewestStandard = "-std=gnu++23";

/// Standard headers that are worth precompiling together.
struct HeaderSet {
  std::string_view name;
  std::string_view includes;
};

/// The largest set that `recipe` includes ahead of its own code and macros, so that reading it
/// first changes nothing. Null if there is none.
const HeaderSet* leading_header_set(const Recipe& recipe);

/// For g++. Empty unless the recipe has such headers, and they could be precompiled.
std::vector<std::string> precompiled_header_flags(const Recipe& recipe, bool sandbox);

}  // namespace tempter
