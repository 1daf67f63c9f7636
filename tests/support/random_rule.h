#pragma once

#include <fmt/format.h>

#include "base/random.h"
#include "oracle/prove/rule.h"

namespace tempter {

/// An expression with any of the operators, which may well be undefined somewhere.
inline std::string random_term(Random& random, int depth, bool inside_search) {
  constexpr std::array kOperators{"+",  "-", "+",  "-", "*",  "/",  "%",  "&",  "|",  "^", "<<",
                                  ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "//"};
  if (depth == 0) {
    if (random.percent(25)) return std::to_string(random.between(1, 6));
    return std::string(kVariableNames[random.below(inside_search ? kStep + 1 : kDy + 1)]);
  }
  const std::string left = random_term(random, depth - 1, inside_search);
  const std::string right = random_term(random, random.below(depth), inside_search);
  switch (random.below(12)) {
    case 0:
      return fmt::format("{}({})", random.pick(std::array{"abs", "!", "~", " -"}), left);
    case 1:
      return fmt::format("{}({},{})", random.pick(std::array{"min", "max", "mod"}), left, right);
    case 2:
      return fmt::format("({}?{}:{})", left, right, random_term(random, 0, inside_search));
    default:
      return fmt::format("({}{}{})", left, random.pick(kOperators), right);
  }
}

}  // namespace tempter
