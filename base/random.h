#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace tempter {

/// The same numbers with every compiler: the standard fixes this engine's output, and does not fix
/// that of its distributions or of std::shuffle. Never draw twice in one argument list, where the
/// order is the compiler's choice.
class Random {
 public:
  /// Different streams of one seed are unrelated.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : seed_(seed), engine_(seed ^ (stream * 0x9E3779B97F4A7C15)) {}

  std::uint64_t seed() const { return seed_; }

  std::uint64_t next() { return engine_(); }
  /// From 0 to `bound - 1`.
  int below(std::size_t bound) { return static_cast<int>(((next() >> 32) * bound) >> 32); }
  /// Both ends included.
  int between(int least, int most) { return least + below(most - least + 1); }
  bool percent(int chance) { return below(100) < chance; }

  int one_of(std::initializer_list<int> values) { return values.begin()[below(values.size())]; }

  template <class Container>
  const auto& pick(const Container& values) {
    return values[below(values.size())];
  }

  template <class Value>
  void shuffle(std::vector<Value>& values) {
    for (std::size_t left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[below(left)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::mt19937_64 engine_;
};

}  // namespace tempter
