#include "judge/custom/grammar/number.h"

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace tempter::grammar {
namespace {

/// About five million digits. GMP ends the whole process when it is refused memory.
constexpr std::int64_t kMostBits = 1 << 24;
constexpr const char* kTooManyDigits = "a number has millions of digits";
constexpr int kDecimalsShown = 12;

}  // namespace

struct Number::Fraction {
  mpq_class value;
};

Number::Number(Fraction value, bool is_float) : is_float_(is_float) {
  const mpz_class& top = value.value.get_num();
  if (value.value.get_den() == 1 && top.fits_slong_p()) {
    small_ = top.get_si();
    return;
  }
  if (mpz_sizeinbase(top.get_mpz_t(), 2) > kMostBits ||
      mpz_sizeinbase(value.value.get_den_mpz_t(), 2) > kMostBits) {
    throw EvaluationError(kTooManyDigits);
  }
  big_ = std::make_shared<const Fraction>(std::move(value));
}

Number::Fraction Number::fraction() const { return big_ ? *big_ : Fraction{mpq_class(small_)}; }

Number Number::typed_like(const Number& other, std::int64_t value) const {
  Number result(value);
  result.is_float_ = is_float_ || other.is_float_;
  return result;
}

Number Number::parse(std::string_view numeral) {
  if (numeral.starts_with('+')) numeral.remove_prefix(1);
  std::int64_t small = 0;
  const char* const begin = numeral.data();
  const char* const end = begin + numeral.size();
  const auto [stop, error] = std::from_chars(begin, end, small);
  if (stop == end && error == std::errc()) return small;

  const std::size_t mark = numeral.find_first_of("eE");
  Number exponent = mark == std::string_view::npos ? Number() : parse(numeral.substr(mark + 1));
  std::string digits(numeral.substr(0, mark));
  const std::size_t point = digits.find('.');
  if (point != std::string::npos) {
    digits.erase(point, 1);
    exponent = exponent - static_cast<std::int64_t>(digits.size() - point);
  }
  const Number whole({mpq_class(mpz_class(digits, 10))},
                     point != std::string::npos || mark != std::string_view::npos);
  const Number scale = Number(10).power(exponent.magnitude());
  return exponent < 0 ? whole / scale : whole * scale;
}

Number Number::between(const Number& least, const Number& most, Random& random) {
  const Number count = most - least + 1;
  if (!count.big_) {
    return least +
           static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(count.small_));
  }
  mpz_class drawn;
  for (int bits = 0; bits < count.bits() + 64; bits += 64) drawn = (drawn << 64) + random.next();
  return least + Number({mpq_class(drawn)}, false) % count;
}

Number Number::as_float() const {
  Number copy = *this;
  copy.is_float_ = true;
  return copy;
}

Number Number::floor() const {
  if (!big_) return small_;
  mpz_class whole;
  mpz_fdiv_q(whole.get_mpz_t(), big_->value.get_num_mpz_t(), big_->value.get_den_mpz_t());
  return {{mpq_class(whole)}, false};
}

std::int64_t Number::clamped(std::int64_t least, std::int64_t most) const {
  if (*this <= least) return least;
  return *this >= most ? most : floor().small_;
}

int Number::bits() const {
  const Number whole = magnitude().floor();
  if (whole.big_) return static_cast<int>(mpz_sizeinbase(whole.big_->value.get_num_mpz_t(), 2));
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(whole.small_)));
}

std::int64_t Number::words() const {
  if (!big_) return 1;
  return static_cast<std::int64_t>(mpz_size(big_->value.get_num_mpz_t()) +
                                   mpz_size(big_->value.get_den_mpz_t()));
}

std::string Number::key() const { return big_ ? big_->value.get_str() : std::to_string(small_); }

std::string Number::fixed(int decimals) const {
  const Number scaled = (*this * Number(10).power(decimals)).floor();
  std::string digits = scaled.magnitude().key();
  const auto after_point = static_cast<std::size_t>(decimals);
  if (digits.size() <= after_point) digits.insert(0, after_point + 1 - digits.size(), '0');
  if (decimals > 0) digits.insert(digits.size() - after_point, ".");
  return scaled < 0 ? "-" + digits : digits;
}

std::string Number::text() const {
  if (*this == floor()) return key();
  std::string digits = fixed(kDecimalsShown);
  digits.erase(std::max(digits.find_last_not_of('0'), digits.find('.') + 1) + 1);
  return digits;
}

Number Number::operator+(const Number& other) const {
  std::int64_t sum = 0;
  if (!big_ && !other.big_ && !__builtin_add_overflow(small_, other.small_, &sum)) {
    return typed_like(other, sum);
  }
  return {{fraction().value + other.fraction().value}, is_float_ || other.is_float_};
}

Number Number::operator-(const Number& other) const {
  std::int64_t difference = 0;
  if (!big_ && !other.big_ && !__builtin_sub_overflow(small_, other.small_, &difference)) {
    return typed_like(other, difference);
  }
  return {{fraction().value - other.fraction().value}, is_float_ || other.is_float_};
}

Number Number::operator*(const Number& other) const {
  std::int64_t product = 0;
  if (!big_ && !other.big_ && !__builtin_mul_overflow(small_, other.small_, &product)) {
    return typed_like(other, product);
  }
  return {{fraction().value * other.fraction().value}, is_float_ || other.is_float_};
}

Number Number::operator/(const Number& other) const {
  if (other == 0) throw EvaluationError("it divides by zero");
  if (is_float_ || other.is_float_) return {{fraction().value / other.fraction().value}, true};
  if (!big_ && !other.big_ && other.small_ != -1) return small_ / other.small_;
  const mpz_class quotient = fraction().value.get_num() / other.fraction().value.get_num();
  return {{mpq_class(quotient)}, false};
}

Number Number::operator%(const Number& other) const {
  if (is_float_ || other.is_float_) throw EvaluationError("% needs two integers");
  return *this - *this / other * other;
}

Number Number::power(const Number& exponent) const {
  if (exponent.is_float_ || exponent < 0) {
    throw EvaluationError("an exponent must be an integer that is not negative");
  }
  if (exponent * (bits() - 1) > kMostBits) throw EvaluationError(kTooManyDigits);
  Number result = typed_like(*this, 1);
  Number square = *this;
  for (Number left = exponent; left > 0; left = left / 2) {
    if (left % 2 == 1) result = result * square;
    if (left > 1) square = square * square;
  }
  return result;
}

std::strong_ordering Number::compare_big(const Number& other) const {
  if (!other.big_) return cmp(big_->value, other.small_) <=> 0;
  if (!big_) return 0 <=> cmp(other.big_->value, small_);
  return cmp(big_->value, other.big_->value) <=> 0;
}

}  // namespace tempter::grammar
