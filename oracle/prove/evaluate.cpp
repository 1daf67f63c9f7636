#include "oracle/prove/evaluate.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <climits>

namespace tempter {
namespace {

constexpr Interval kAnyInt{INT_MIN, INT_MAX};

Interval truth(bool certain, bool possible) { return {certain ? 1 : 0, possible ? 1 : 0}; }
Interval truth_of(Interval value) { return truth(!value.has_zero(), !value.is_zero()); }
Interval opposite(Interval holds) { return {1 - holds.high, 1 - holds.low}; }
Interval less(Interval a, Interval b) { return truth(a.high < b.low, a.low < b.high); }
Interval equal(Interval a, Interval b) {
  return truth(a.is_single() && b.is_single() && a.low == b.low,
               a.low <= b.high && b.low <= a.high);
}
Interval either(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
Interval magnitude(Interval a) {
  return {std::max<std::int64_t>({0, a.low, -a.high}), std::max(a.high, -a.low)};
}

/// For an operation that is monotonic in each operand.
template <class Apply>
Interval at_corners(Interval a, Interval b, Apply apply) {
  if (a.is_single() && b.is_single()) return Interval::of(apply(a.low, b.low));
  const auto [low, high] = std::minmax(
      {apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)});
  return {low, high};
}

template <class Apply>
Interval bitwise(Interval a, Interval b, Apply apply) {
  if (a.is_single() && b.is_single()) return Interval::of(apply(a.low, b.low));
  const std::uint64_t reach = std::max(magnitude(a).high, magnitude(b).high);
  const auto bound = static_cast<std::int64_t>(std::min(std::bit_ceil(reach + 1), 1UL << 31));
  return {a.low >= 0 && b.low >= 0 ? 0 : -bound, bound - 1};
}

class Evaluator {
 public:
  Evaluator(const Rule& rule, const Box& box) : nodes_(rule.nodes.data()), box_(box) {}

  Interval value_of(int index) {
    const RuleNode& node = nodes_[index];
    if (node.operation == Operation::Read) return box_[node.value];
    if (node.operation == Operation::Number) return Interval::of(node.value);
    return fitted(node, apply(node));
  }

  std::optional<Undefined> undefined;

 private:
  Interval fail(const RuleNode& node, std::string_view cause) {
    if (!undefined) undefined = {&node, cause};
    return kAnyInt;
  }

  Interval fitted(const RuleNode& node, Interval exact) {
    if (exact.low >= INT_MIN && exact.high <= INT_MAX) return exact;
    return fail(node, "overflow: the result does not fit an int");
  }

  /// As in C, an operand that is not needed is not evaluated, and so cannot fail.
  Interval apply(const RuleNode& node) {
    const Interval a = value_of(node.operands[0]);
    const auto second = [&] { return value_of(node.operands[1]); };
    switch (node.operation) {
      case Operation::Negate:
        return {-a.high, -a.low};
      case Operation::Not:
        return opposite(truth_of(a));
      case Operation::Complement:
        return {~a.high, ~a.low};
      case Operation::Abs:
        return magnitude(a);
      case Operation::And:
        return a.is_zero() ? a : at_corners(truth_of(a), truth_of(second()), std::bit_and());
      case Operation::Or:
        return a.has_zero() ? at_corners(truth_of(a), truth_of(second()), std::bit_or())
                            : Interval::of(1);
      case Operation::Choose:
        if (!a.has_zero()) return second();
        return a.is_zero() ? value_of(node.operands[2])
                           : either(second(), value_of(node.operands[2]));
      default:
        return apply_to_both(node, a, second());
    }
  }

  Interval apply_to_both(const RuleNode& node, Interval a, Interval b) {
    switch (node.operation) {
      case Operation::Add:
        return {a.low + b.low, a.high + b.high};
      case Operation::Subtract:
        return {a.low - b.high, a.high - b.low};
      case Operation::Multiply:
        return at_corners(a, b, std::multiplies());
      case Operation::Divide:
      case Operation::Remainder:
        return divide(node, a, b);
      case Operation::FloorDivide:
      case Operation::FloorRemainder:
        return divide_rounding_down(node, a, b);
      case Operation::ShiftLeft:
      case Operation::ShiftRight:
        return shift(node, a, b);
      case Operation::Less:
        return less(a, b);
      case Operation::Greater:
        return less(b, a);
      case Operation::LessOrEqual:
        return opposite(less(b, a));
      case Operation::GreaterOrEqual:
        return opposite(less(a, b));
      case Operation::Equal:
        return equal(a, b);
      case Operation::NotEqual:
        return opposite(equal(a, b));
      case Operation::BitAnd:
        return bitwise(a, b, std::bit_and());
      case Operation::BitXor:
        return bitwise(a, b, std::bit_xor());
      case Operation::BitOr:
        return bitwise(a, b, std::bit_or());
      case Operation::Min:
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
      default:
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }
  }

  Interval divide(const RuleNode& node, Interval a, Interval b) {
    if (b.has_zero()) return fail(node, "division by zero");
    const Interval quotient = fitted(node, at_corners(a, b, std::divides()));
    if (node.operation == Operation::Divide) return quotient;
    if (a.is_single() && b.is_single()) return Interval::of(a.low % b.low);
    const std::int64_t most = std::min(magnitude(b).high - 1, magnitude(a).high);
    return {a.low < 0 ? -most : 0, a.high > 0 ? most : 0};
  }

  /// As in Python, where a remainder has the sign of the divisor.
  Interval divide_rounding_down(const RuleNode& node, Interval a, Interval b) {
    if (b.has_zero()) return fail(node, "division by zero");
    const Interval quotient = at_corners(a, b, [](std::int64_t top, std::int64_t bottom) {
      return top / bottom - (top % bottom != 0 && (top < 0) != (bottom < 0) ? 1 : 0);
    });
    if (node.operation == Operation::FloorDivide) return quotient;
    if (a.is_single() && b.is_single()) return Interval::of(a.low - quotient.low * b.low);
    return b.low > 0 ? Interval{0, b.high - 1} : Interval{b.low + 1, 0};
  }

  Interval shift(const RuleNode& node, Interval a, Interval b) {
    if (b.low < 0 || b.high > 31) return fail(node, "overflow: the shift is not from 0 to 31");
    const bool left = node.operation == Operation::ShiftLeft;
    if (left && a.low < 0) return fail(node, "overflow: a negative number is shifted left");
    return at_corners(a, b, [&](std::int64_t value, std::int64_t bits) {
      return left ? value << bits : value >> bits;
    });
  }

  const RuleNode* nodes_;
  const Box& box_;
};

}  // namespace

Evaluation evaluate(const Rule& rule, const Box& box) {
  Evaluator evaluator(rule, box);
  const Interval value = evaluator.value_of(static_cast<int>(rule.nodes.size()) - 1);
  return {value, evaluator.undefined};
}

std::uint64_t walls_where_it_holds(const Rule& rule, Box box) {
  const auto [low, high] = box[kWall];
  const Interval value = evaluate(rule, box).value;
  if (value.is_zero()) return 0;
  if (!value.has_zero()) return (std::uint64_t{2} << high) - (std::uint64_t{1} << low);
  box[kWall] = {low, (low + high) / 2};
  const std::uint64_t fewer = walls_where_it_holds(rule, box);
  box[kWall] = {(low + high) / 2 + 1, high};
  return fewer | walls_where_it_holds(rule, box);
}

std::string describe_values(const Rule& rule, const Box& box) {
  std::string text;
  for (int variable = kN; variable <= (rule.applies_inside_search() ? kStep : kDy); ++variable) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", kVariableNames[variable],
                        box[variable].low);
  }
  return text;
}

}  // namespace tempter
