// A pruning rule: a C expression over `int`, held as a tree. It is data, and only evaluate.h runs
// it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tempter {

enum RuleVariable : std::uint8_t { kN, kM, kT, kWall, kSx, kSy, kDx, kDy, kX, kY, kStep };
inline constexpr std::array<std::string_view, 11> kVariableNames{
    "n", "m", "t", "wall", "sx", "sy", "dx", "dy", "x", "y", "step"};

// clang-format off
enum class Operation : std::uint8_t {
  Number, Read,
  Negate, Not, Complement, Abs,
  Multiply, Divide, Remainder, FloorDivide, FloorRemainder, Add, Subtract, ShiftLeft, ShiftRight,
  Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual,
  BitAnd, BitXor, BitOr, And, Or, Min, Max,
  Choose,
};
// clang-format on

struct RuleNode {
  Operation operation = Operation::Number;
  /// The number, or the RuleVariable.
  int value = 0;
  /// Indices into Rule::nodes.
  std::array<int, 3> operands{};
  /// Where it stands in the text.
  std::size_t offset = 0;
};

struct Rule {
  std::string text;
  /// The root is last.
  std::vector<RuleNode> nodes;
  /// The search tests it on arriving at the door too, before it sees that it has won.
  bool before_door_test = false;

  /// What an error calls it.
  std::string label = "rule";

  bool uses(RuleVariable variable) const;
  bool applies_inside_search() const { return uses(kX) || uses(kY) || uses(kStep); }
  /// Throws InputError, with the text and a caret under `offset`.
  [[noreturn]] void fail_at(std::size_t offset, std::string_view cause) const;
};

/// A name of the user's own, from NAME=EXPR. EXPR may use the definitions before it. But where NAME
/// is built in, the built-in names of EXPR keep their first meaning, so that `x=y` and `y=x` swap.
struct Definition {
  std::string name;
  Rule meaning;
};

/// Both throw InputError.
std::vector<Definition> parse_definitions(std::span<const std::string> texts);
Rule parse_rule(std::string_view text, std::span<const Definition> definitions = {});

}  // namespace tempter
