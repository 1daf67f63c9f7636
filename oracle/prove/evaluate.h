// Evaluates a rule on ranges of values at once. On single values the result is exactly C's. On
// wider ranges it encloses every value that the rule can take, so a range that is all zero, or has
// no zero, decides all of those cases together, and any other is split.
#pragma once

#include <optional>

#include "oracle/prove/rule.h"

namespace tempter {

/// Both ends included.
struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  static Interval of(std::int64_t value) { return {value, value}; }
  bool is_single() const { return low == high; }
  bool is_zero() const { return low == 0 && high == 0; }
  bool has_zero() const { return low <= 0 && high >= 0; }
};

/// A range for each RuleVariable.
using Box = std::array<Interval, kVariableNames.size()>;

/// An operation that C leaves undefined: possibly on a wide box, and certainly on single values.
struct Undefined {
  const RuleNode* node = nullptr;
  std::string_view cause;
};

struct Evaluation {
  Interval value;
  std::optional<Undefined> undefined;
};

Evaluation evaluate(const Rule& rule, const Box& box);

/// Bit `w` is set if the rule holds with `w` walls. In `box`, only the walls are a wide range, and
/// the rule is defined throughout.
std::uint64_t walls_where_it_holds(const Rule& rule, Box box);

/// "n=2 m=2 t=1 ...", for a box of single values.
std::string describe_values(const Rule& rule, const Box& box);

}  // namespace tempter
