// The numbers of checktestdata: integers of any size, and floats, which are kept as exact
// fractions. Those that fit in 64 bits never reach GMP.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/random.h"

namespace tempter::grammar {

/// An expression has no value, as in a division by zero. Holds the cause.
class EvaluationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Number {
 public:
  Number(std::int64_t value = 0) : small_(value) {}

  /// Digits with an optional sign, point and exponent. With either of the last two it is a float.
  static Number parse(std::string_view numeral);
  /// An integer from `least` to `most`.
  static Number between(const Number& least, const Number& most, Random& random);

  /// By its type, so 2.0 is none.
  bool is_integer() const { return !is_float_; }
  Number as_float() const;
  Number floor() const;
  Number ceiling() const { return -(-*this).floor(); }
  Number magnitude() const { return *this < 0 ? -*this : *this; }
  /// Rounded down, and brought within the two bounds.
  std::int64_t clamped(std::int64_t least, std::int64_t most) const;
  /// The length of its whole part in binary.
  int bits() const;
  /// The machine words that it fills.
  std::int64_t words() const;

  /// The same for equal numbers and for no others. For a whole number it is the numeral.
  std::string key() const;
  /// Rounded down to so many decimals.
  std::string fixed(int decimals) const;
  /// For a person.
  std::string text() const;

  Number operator-() const { return Number() - *this; }
  Number operator+(const Number& other) const;
  Number operator-(const Number& other) const;
  Number operator*(const Number& other) const;
  /// Of two integers, rounded towards zero.
  Number operator/(const Number& other) const;
  Number operator%(const Number& other) const;
  Number power(const Number& exponent) const;

  std::strong_ordering operator<=>(const Number& other) const {
    return big_ || other.big_ ? compare_big(other) : small_ <=> other.small_;
  }
  bool operator==(const Number& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Fraction;

  Number(Fraction value, bool is_float);
  Fraction fraction() const;
  std::strong_ordering compare_big(const Number& other) const;
  Number typed_like(const Number& other, std::int64_t value) const;

  std::int64_t small_ = 0;
  /// Set unless it is a whole number that fits in `small_`.
  std::shared_ptr<const Fraction> big_;
  bool is_float_ = false;
};

}  // namespace tempter::grammar
