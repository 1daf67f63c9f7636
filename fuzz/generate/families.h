// The generators, each named after what it breaks.
#pragma once

#include <span>
#include <string_view>

#include "fuzz/generate/shapes.h"

namespace tempter {

struct Family {
  std::string_view name;
  std::string_view description;
  /// Its share of the default mix.
  int weight;
  /// Appends one case, or a whole sequence where the order is the point.
  void (*append)(Random& random, int max_side, Cases& cases);
};

std::span<const Family> families();
const Family& family_named(std::string_view name);

/// One draw from the default mix.
void append_mixed(Random& random, int max_side, Cases& cases);

/// Exactly `count` cases of `family`, or of the default mix if it is null.
Cases generate(const Family* family, std::size_t count, Random& random, int max_side);

/// One input for a campaign: a few draws from the mix, and now and then a long file.
Cases generate_input(Random& random, int max_side);

}  // namespace tempter
