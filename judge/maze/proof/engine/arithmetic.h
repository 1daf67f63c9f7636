// C's arithmetic on words, as circuits: a ripple adder, a multiplier of shifts and sums, and
// shifts. A division is worked out for each pair of numbers, unless it is by a power of two.
#pragma once

#include "judge/maze/proof/engine/value.h"

namespace tempter::prover {

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  // For these three, a result that does not fit in a signed word is undefined.
  SignedAdd,
  SignedSubtract,
  SignedMultiply,
  Divide,
  Remainder,
  UnsignedDivide,
  UnsignedRemainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  UnsignedShiftRight,
  // These give one bit.
  Equal,
  Less,
  UnsignedLess,
};

struct Computed {
  Value value;
  /// Where C gives the operation no meaning.
  Bdd undefined;
};

Computed compute(Operator operation, Value left, Value right);

inline Value operator+(Value left, Value right) {
  return compute(Operator::Add, left, right).value;
}
inline Value operator-(Value left, Value right) {
  return compute(Operator::Subtract, left, right).value;
}
inline Value operator*(Value left, std::int64_t factor) {
  return compute(Operator::Multiply, left, Value(factor, left.width())).value;
}
/// Neither holds where a value may be any.
inline Bdd are_equal(Value left, Value right) {
  return compute(Operator::Equal, left, right).value.is(1);
}
inline Bdd is_less(Value left, Value right) {
  return compute(Operator::Less, left, right).value.is(1);
}

/// Where `value`, as a signed number, has more than `width` bits or may be any.
Bdd exceeds(Value value, int width);
Computed magnitude(Value value);

// A `double` is kept as a whole number of 256ths, in which IEEE arithmetic is exact. One that is no
// such number may be any value.
inline constexpr int kFractionBits = 8;
Value real_from(double number);
Value real_from(Value whole, bool is_signed);
Value real_sum(Value left, Value right, bool subtracts);
Value real_product(Value left, Value right);
Computed whole_from(Value real, int width);

}  // namespace tempter::prover
