// POSIX extended regular expressions. Texts are written from the same tree by which they are
// matched, and counts such as {1,200000} are usual; libraries offer neither.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tempter::grammar {

/// Stands for any greater length or count. The product of two still fits in 64 bits.
inline constexpr std::int64_t kUnbounded = 1'000'000'000;

struct Regex {
  enum class Kind : std::uint8_t { Characters, Sequence, Alternatives, Repeat, Beginning, End };

  Kind kind = Kind::Sequence;
  std::vector<Regex> parts;
  std::bitset<256> members;
  /// The members that are worth writing, in the order in which they were listed.
  std::string usual_members;
  /// How often a Repeat takes its part.
  std::int64_t least = 0;
  std::int64_t most = 0;
  /// Of the texts that it matches.
  std::int64_t shortest = 0;
  std::int64_t longest = 0;
};

/// Throws EvaluationError.
Regex parse_regex(std::string_view pattern);

/// The length of the longest beginning of `text` that matches.
std::optional<std::size_t> longest_match(const Regex& regex, std::string_view text);

}  // namespace tempter::grammar
