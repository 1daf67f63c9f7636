#include "judge/maze/proof/engine/arithmetic.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <map>

namespace tempter::prover {
namespace {

/// A `double` has 53.
constexpr int kBitsOfAReal = 48;

using Wide = __int128_t;

bool is_signed_overflow_undefined(Operator operation) {
  return operation >= Operator::SignedAdd && operation <= Operator::SignedMultiply;
}

bool is_division(Operator operation) {
  return operation >= Operator::Divide && operation <= Operator::UnsignedRemainder;
}

bool is_shift(Operator operation) {
  return operation >= Operator::ShiftLeft && operation <= Operator::UnsignedShiftRight;
}

Wide exact_result(Operator operation, Value left, Value right) {
  const Wide one = left.number();
  const Wide other = right.number();
  switch (operation) {
    case Operator::Add:
    case Operator::SignedAdd:
      return one + other;
    case Operator::Subtract:
    case Operator::SignedSubtract:
      return one - other;
    case Operator::Multiply:
    case Operator::SignedMultiply:
      return one * other;
    case Operator::Divide:
      return one / other;
    case Operator::Remainder:
      return one % other;
    case Operator::UnsignedDivide:
      return left.bits() / right.bits();
    case Operator::UnsignedRemainder:
      return left.bits() % right.bits();
    case Operator::And:
      return one & other;
    case Operator::Or:
      return one | other;
    case Operator::Xor:
      return one ^ other;
    case Operator::ShiftLeft:
      return left.bits() << right.bits();
    case Operator::ShiftRight:
      return one >> right.bits();
    case Operator::UnsignedShiftRight:
      return left.bits() >> right.bits();
    case Operator::Equal:
      return one == other ? 1 : 0;
    case Operator::Less:
      return one < other ? 1 : 0;
    case Operator::UnsignedLess:
      break;
  }
  return left.bits() < right.bits() ? 1 : 0;
}

Computed of_numbers(Operator operation, Value left, Value right) {
  const int width = left.width();
  const bool is_least = left.bits() == 1ULL << (width - 1);
  const bool divides_signed = operation == Operator::Divide || operation == Operator::Remainder;
  if ((is_division(operation) && right.bits() == 0) ||
      (divides_signed && is_least && right.number() == -1) ||
      (is_shift(operation) && right.bits() >= static_cast<std::uint64_t>(width))) {
    return {Value::any(width), Bdd(true)};
  }
  const Wide exact = exact_result(operation, left, right);
  const Value result(static_cast<std::int64_t>(exact), operation >= Operator::Equal ? 1 : width);
  return {result, Bdd(is_signed_overflow_undefined(operation) && result.number() != exact)};
}

/// Adds to `sum` in place, and returns where a signed result does not fit.
Bdd add_to(Word& sum, const Word& other, bool subtracts) {
  Bdd carry(subtracts);
  Bdd last_carry;
  for (int bit = 0; bit < sum.width; ++bit) {
    const Bdd added = subtracts ? ~other.bits[bit] : other.bits[bit];
    const Bdd differs = sum.bits[bit] ^ added;
    sum.bits[bit] = differs ^ carry;
    last_carry = std::exchange(carry, differs.choose(carry, added));
  }
  return carry ^ last_carry;
}

Word shifted(Operator operation, const Word& word, int count) {
  Word result{word.width};
  for (int bit = 0; bit < word.width; ++bit) {
    const int from = operation == Operator::ShiftLeft ? bit - count : bit + count;
    const Bdd filling = operation == Operator::ShiftRight ? word.sign() : Bdd();
    result.bits[bit] = from >= 0 && from < word.width ? word.bits[from] : filling;
  }
  return result;
}

Bdd is_below(const Word& left, const Word& right, bool is_signed) {
  Bdd below;
  for (int bit = 0; bit < left.width; ++bit) {
    const bool counts_against = is_signed && bit == left.width - 1;
    below = (left.bits[bit] ^ right.bits[bit])
                .choose(counts_against ? left.bits[bit] : right.bits[bit], below);
  }
  return below;
}

Computed multiplied(const Word& left, Value factor) {
  const bool is_negative = factor.number() < 0;
  const std::uint64_t size =
      is_negative ? (0 - factor.bits()) & (~0ULL >> (kWidestWord - left.width)) : factor.bits();
  Word product{left.width};
  for (int bit = 0; bit < left.width; ++bit) {
    if ((size >> bit & 1) != 0)
      add_to(product, shifted(Operator::ShiftLeft, left, bit), is_negative);
  }
  // It surely fits if the factors' bits together do. This may also flag a product that just fits.
  const int room = left.width - static_cast<int>(std::bit_width(size));
  return {Value(product), room > 0 ? exceeds(Value(left), room) : Value(left).is_not(0)};
}

Word divided_by_power(Operator operation, const Word& left, int exponent) {
  const bool is_signed = operation == Operator::Divide || operation == Operator::Remainder;
  // C rounds towards zero.
  Word bias{left.width};
  std::fill_n(bias.bits.begin(), exponent, is_signed ? left.sign() : Bdd());
  Word biased = left;
  add_to(biased, bias, false);
  if (operation == Operator::Divide) return shifted(Operator::ShiftRight, biased, exponent);
  if (operation == Operator::UnsignedDivide)
    return shifted(Operator::UnsignedShiftRight, biased, exponent);
  std::fill(biased.bits.begin() + exponent, biased.bits.end(), Bdd());
  add_to(biased, bias, true);
  return biased;
}

Computed by_cases(Operator operation, Value left, Value right) {
  Computed all{Value::any(left.width())};
  const bool splits_right = !right.is_number();
  for (const auto& [number, condition] : (splits_right ? right : left).cases(Bdd(true))) {
    const Computed one =
        splits_right ? compute(operation, left, number) : compute(operation, number, right);
    all.value = choose(condition, one.value, all.value);
    all.undefined |= condition & one.undefined;
  }
  return all;
}

Value bit_by_bit(Operator operation, Word result, const Word& other) {
  Bdd differs;
  for (int bit = 0; bit < result.width; ++bit) {
    Bdd& own = result.bits[bit];
    own = operation == Operator::And  ? own & other.bits[bit]
          : operation == Operator::Or ? own | other.bits[bit]
                                      : own ^ other.bits[bit];
    if (operation == Operator::Equal) differs |= own;
  }
  return operation == Operator::Equal ? Value::truth(~differs) : Value(result);
}

/// Of operands that are never any value.
Computed of_words(Operator operation, Value left, Value right) {
  Word result = left.word();
  const Word other = right.word();
  if (operation == Operator::Multiply || operation == Operator::SignedMultiply) {
    if (!left.is_number() && !right.is_number()) return by_cases(operation, left, right);
    return right.is_number() ? multiplied(result, right) : multiplied(other, left);
  }
  if (is_shift(operation) || is_division(operation)) {
    if (!right.is_number()) return by_cases(operation, left, right);
    if (is_shift(operation) && right.bits() < static_cast<std::uint64_t>(left.width()))
      return {Value(shifted(operation, result, static_cast<int>(right.bits())))};
    if (is_division(operation) && right.number() > 0 && std::has_single_bit(right.bits()))
      return {Value(divided_by_power(operation, result, std::countr_zero(right.bits())))};
    return by_cases(operation, left, right);
  }
  if (operation == Operator::Less || operation == Operator::UnsignedLess)
    return {Value::truth(is_below(result, other, operation == Operator::Less))};
  if (operation == Operator::Equal && right.is_number())
    return {Value::truth(left.is(right.number()))};
  if (operation < Operator::Divide) {
    const Bdd overflow = add_to(
        result, other, operation == Operator::Subtract || operation == Operator::SignedSubtract);
    return {Value(result), overflow};
  }
  return {bit_by_bit(operation, result, other)};
}

Value without_doubt(Value value) {
  Word word = value.word();
  word.any = word.unset = {};
  return Value(word);
}

Computed of_symbols(Operator operation, Value left, Value right) {
  const Bdd any = left.where_any() | right.where_any();
  const Value one = without_doubt(left);
  const Value other = without_doubt(right);
  Computed result = one.is_number() && other.is_number() ? of_numbers(operation, one, other)
                                                         : of_words(operation, one, other);
  result.value = result.value.any_where(any);
  if (is_signed_overflow_undefined(operation)) {
    result.undefined |= any;
  } else if (is_shift(operation) || is_division(operation)) {
    result.undefined |= right.where_any() | (is_division(operation) ? any & right.is(-1) : Bdd());
  } else {
    result.undefined = {};
  }
  return result;
}

}  // namespace

Computed compute(Operator operation, Value left, Value right) {
  assert(left.width() == right.width());
  if (left.is_number() && right.is_number()) return of_numbers(operation, left, right);
  using Key = std::tuple<Operator, int, std::uint32_t, std::uint32_t, std::uint64_t>;
  static std::map<Key, Computed> known;
  static int generation = 0;
  if (std::exchange(generation, generation_of_values()) != generation_of_values()) known.clear();
  const Key key{operation, left.width(), left.symbol(), right.symbol(), left.bits() | right.bits()};
  if (const auto found = known.find(key); found != known.end()) return found->second;
  const Computed result = of_symbols(operation, left, right);
  known.emplace(key, result);
  return result;
}

Bdd exceeds(Value value, int width) {
  const Word word = value.word();
  Bdd too_large = word.any;
  for (int bit = width - 1; bit < word.width - 1; ++bit)
    too_large |= word.bits[bit] ^ word.bits[bit + 1];
  return too_large;
}

Computed magnitude(Value value) {
  const Computed negated = compute(Operator::SignedSubtract, Value(0, value.width()), value);
  return {choose(value.word().sign(), negated.value, value), negated.undefined};
}

Value real_from(double number) {
  const double scaled = std::ldexp(number, kFractionBits);
  const bool is_exact =
      std::abs(scaled) < std::ldexp(1, kBitsOfAReal - 1) && scaled == std::floor(scaled);
  return is_exact ? Value(static_cast<std::int64_t>(scaled), kWidestWord) : Value::any(kWidestWord);
}

Value real_from(Value whole, bool is_signed) {
  const Value wide = whole.resized(kWidestWord, is_signed);
  const Bdd is_huge =
      exceeds(wide, kBitsOfAReal - kFractionBits) | (is_signed ? Bdd() : wide.word().sign());
  return (wide * (1 << kFractionBits)).any_where(is_huge);
}

Value real_sum(Value left, Value right, bool subtracts) {
  const Value sum = subtracts ? left - right : left + right;
  return sum.any_where(exceeds(sum, kBitsOfAReal));
}

Value real_product(Value left, Value right) {
  const Computed product = compute(Operator::SignedMultiply, left, right);
  const Value scaled =
      compute(Operator::ShiftRight, product.value, Value(kFractionBits, kWidestWord)).value;
  return scaled.any_where(product.undefined | product.value.part(0, kFractionBits).is_not(0) |
                          exceeds(scaled, kBitsOfAReal));
}

Computed whole_from(Value real, int width) {
  const Value whole = compute(Operator::Divide, real, Value(1 << kFractionBits, kWidestWord)).value;
  return {whole.resized(width, true), exceeds(whole, width)};
}

}  // namespace tempter::prover
