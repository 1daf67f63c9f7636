#include "judge/maze/proof/engine/value.h"

#include <algorithm>
#include <cassert>
#include <deque>
#include <map>
#include <unordered_map>

#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {
namespace {

constexpr std::uint32_t kFirstSymbol = 3;
constexpr std::size_t kMostCases = 2048;
/// About 250 MB.
constexpr std::size_t kMostWords = 800'000;

/// Equal words get one symbol, so that values are compared at once.
struct Pool {
  std::deque<Word> words;
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash;
  std::map<std::pair<std::uint32_t, std::uint64_t>, Bdd> equalities;
  int generation = 0;
};

Pool pool;

std::uint64_t mask_of(int width) { return width == kWidestWord ? ~0ULL : (1ULL << width) - 1; }

const Word& word_of(std::uint32_t symbol) { return pool.words[symbol - kFirstSymbol]; }

std::uint64_t hash_of(const Word& word) {
  auto hash = static_cast<std::uint64_t>(word.any.id());
  for (int bit = 0; bit < word.width; ++bit)
    hash = hash * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(word.bits[bit].id());
  return hash;
}

std::uint32_t symbol_of(const Word& word) {
  const std::uint64_t hash = hash_of(word);
  for (auto [known, end] = pool.by_hash.equal_range(hash); known != end; ++known) {
    if (word_of(known->second) == word) return known->second;
  }
  if (pool.words.size() == kMostWords) throw Refusal{{ReasonKind::TooMuchWork}};
  const auto symbol = static_cast<std::uint32_t>(pool.words.size()) + kFirstSymbol;
  pool.words.push_back(word);
  pool.by_hash.emplace(hash, symbol);
  return symbol;
}

void add_cases(const Word& word, int bit, std::uint64_t number, Bdd condition, Bdd care,
               std::vector<std::pair<Value, Bdd>>& cases) {
  for (; bit >= 0 && word.bits[bit].is_constant(); --bit)
    number |= word.bits[bit].always() ? 1ULL << bit : 0;
  if (bit < 0) {
    if (cases.size() == kMostCases)
      throw Refusal{{ReasonKind::Unsupported, "a value that can be very many different numbers"}};
    cases.emplace_back(Value(static_cast<std::int64_t>(number), word.width), condition);
    return;
  }
  const Bdd if_clear = condition - word.bits[bit];
  const Bdd if_set = condition & word.bits[bit];
  if (if_clear.meets(care)) add_cases(word, bit - 1, number, if_clear, care, cases);
  if (if_set.meets(care)) add_cases(word, bit - 1, number | 1ULL << bit, if_set, care, cases);
}

}  // namespace

Value::Value(std::int64_t number, int width)
    : bits_(static_cast<std::uint64_t>(number) & mask_of(width)),
      width_(static_cast<std::uint8_t>(width)) {
  assert(width > 0 && width <= kWidestWord);
}

Value::Value(const Word& word) : width_(static_cast<std::uint8_t>(word.width)) {
  assert(word.width > 0 && (word.width == kWidestWord || word.bits[word.width].never()));
  if (word.any.always() && word.unset.is_constant()) {
    symbol_ = word.unset.always() ? kUnset : kAny;
  } else if (word.any.never() && std::all_of(word.bits.begin(), word.bits.begin() + word.width,
                                             std::mem_fn(&Bdd::is_constant))) {
    for (int bit = 0; bit < word.width; ++bit) bits_ |= word.bits[bit].always() ? 1ULL << bit : 0;
  } else {
    symbol_ = symbol_of(word);
  }
}

Value Value::truth(Bdd holds) { return Value(Word{1, {holds}}); }

Value Value::from_symbol(std::uint32_t symbol, int width) {
  Value value(0, width);
  value.symbol_ = symbol;
  assert(symbol < kFirstSymbol || word_of(symbol).width == width);
  return value;
}

std::int64_t Value::number() const {
  assert(is_number());
  const int unused = kWidestWord - width_;
  return static_cast<std::int64_t>(bits_ << unused) >> unused;
}

Word Value::word() const {
  if (symbol_ >= kFirstSymbol) return word_of(symbol_);
  Word word{.width = width_, .any = where_any(), .unset = where_unset()};
  for (int bit = 0; bit < width_; ++bit) word.bits[bit] = Bdd((bits_ >> bit & 1) != 0);
  return word;
}

Bdd Value::where_any() const {
  return symbol_ >= kFirstSymbol ? word_of(symbol_).any : Bdd(symbol_ != 0);
}

Bdd Value::where_unset() const {
  return symbol_ >= kFirstSymbol ? word_of(symbol_).unset : Bdd(symbol_ == kUnset);
}

Bdd Value::is(std::int64_t number) const {
  const Value wanted(number, width_);
  if (symbol_ < kFirstSymbol) return Bdd(*this == wanted);
  const auto known = pool.equalities.find({symbol_, wanted.bits_});
  if (known != pool.equalities.end()) return known->second;
  const Word& word = word_of(symbol_);
  Bdd equal(true);
  for (int bit = width_; bit-- > 0;)
    equal = (wanted.bits_ >> bit & 1) != 0 ? equal & word.bits[bit] : equal - word.bits[bit];
  return pool.equalities[{symbol_, wanted.bits_}] = equal - word.any;
}

std::vector<std::pair<Value, Bdd>> Value::cases(Bdd care) const {
  if (is_number()) return {{*this, Bdd(true)}};
  std::vector<std::pair<Value, Bdd>> all;
  // Leaving out a condition that is true wherever it matters keeps the diagrams small.
  const Bdd known = where_any().meets(care) ? ~where_any() : Bdd(true);
  if (known.meets(care)) add_cases(word(), width_ - 1, 0, known, care, all);
  return all;
}

Value Value::at(const Bdd::Point& point) const {
  Word result = word();
  for (Bdd& bit : result.bits) bit = Bdd(bit.holds_at(point));
  result.any = Bdd(result.any.holds_at(point));
  result.unset = Bdd(result.unset.holds_at(point));
  return Value(result);
}

Value Value::resized(int width, bool is_signed) const {
  if (width == width_) return *this;
  if (is_number()) return {is_signed ? number() : static_cast<std::int64_t>(bits_), width};
  Word result = word();
  std::fill(result.bits.begin() + std::min<int>(width, width_), result.bits.end(), Bdd());
  if (is_signed && width > width_)
    std::fill(result.bits.begin() + width_, result.bits.begin() + width, result.sign());
  result.width = width;
  return Value(result);
}

Value Value::part(int lowest_bit, int width) const {
  assert(lowest_bit + width <= width_);
  if (is_number()) return {static_cast<std::int64_t>(bits_ >> lowest_bit), width};
  const Word whole = word();
  Word result{.width = width, .any = whole.any, .unset = whole.unset};
  std::copy_n(whole.bits.begin() + lowest_bit, width, result.bits.begin());
  return Value(result);
}

Value Value::with_part(int lowest_bit, Value part) const {
  assert(lowest_bit + part.width_ <= width_);
  if (part.width_ == width_) return part;
  if (is_number() && part.is_number()) {
    return {static_cast<std::int64_t>((bits_ & ~(mask_of(part.width_) << lowest_bit)) |
                                      part.bits_ << lowest_bit),
            width_};
  }
  Word result = word();
  const Word added = part.word();
  std::copy_n(added.bits.begin(), added.width, result.bits.begin() + lowest_bit);
  result.any |= added.any;
  result.unset |= added.unset;
  return Value(result);
}

Value Value::any_where(Bdd condition) const {
  if (condition.never()) return *this;
  Word result = word();
  result.any |= condition;
  return Value(result);
}

Value choose(Bdd condition, Value then, Value otherwise) {
  if (condition.always() || then == otherwise) return then;
  if (condition.never()) return otherwise;
  assert(then.width() == otherwise.width());
  Word result = then.word();
  const Word other = otherwise.word();
  // The bits of a value that may be any are free, and the other's are the cheapest.
  if (result.any.always()) result.bits = other.bits;
  for (int bit = 0; bit < result.width && !other.any.always(); ++bit)
    result.bits[bit] = condition.choose(result.bits[bit], other.bits[bit]);
  result.any = condition.choose(result.any, other.any);
  result.unset = condition.choose(result.unset, other.unset);
  return Value(result);
}

void restart_values() {
  restart_diagrams();
  pool = {.generation = pool.generation + 1};
}

Stock stock_of_values() { return {pool.words.size(), diagrams_made()}; }

void forget_values(Stock kept) {
  for (; pool.words.size() > kept.words; pool.words.pop_back()) {
    auto entry = pool.by_hash.equal_range(hash_of(pool.words.back())).first;
    while (entry->second != next_symbol() - 1) ++entry;
    pool.by_hash.erase(entry);
  }
  pool.equalities.clear();
  ++pool.generation;
  forget_diagrams(kept.diagrams);
}

int generation_of_values() { return pool.generation; }

std::uint32_t next_symbol() { return static_cast<std::uint32_t>(pool.words.size()) + kFirstSymbol; }

}  // namespace tempter::prover
