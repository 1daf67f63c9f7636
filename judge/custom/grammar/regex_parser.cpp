#include <algorithm>
#include <array>
#include <cctype>

#include "judge/custom/grammar/number.h"
#include "judge/custom/grammar/regex.h"

namespace tempter::grammar {
namespace {

constexpr int kDeepestRegex = 100;

struct NamedClass {
  std::string_view name;
  /// Pairs of first and last character.
  std::string_view ranges;
};

constexpr std::array<NamedClass, 12> kNamedClasses{{{"alpha", "azAZ"},
                                                    {"digit", "09"},
                                                    {"alnum", "azAZ09"},
                                                    {"upper", "AZ"},
                                                    {"lower", "az"},
                                                    {"space", "  \t\r"},
                                                    {"blank", "  \t\t"},
                                                    {"punct", "!/:@[`{~"},
                                                    {"print", " ~"},
                                                    {"graph", "!~"},
                                                    {"cntrl", "\x01\x1f\x7f\x7f"},
                                                    {"xdigit", "09afAF"}}};

Regex no_characters() { return {.kind = Regex::Kind::Characters, .shortest = 1, .longest = 1}; }

void add_range(Regex& set, unsigned char first, unsigned char last) {
  for (std::size_t member = first; member <= last; ++member) {
    if (!set.members[member]) set.usual_members += static_cast<char>(member);
    set.members.set(member);
  }
}

/// Of all other bytes, only those that can be printed are worth writing.
Regex all_but(const Regex& set) {
  Regex others = no_characters();
  for (const std::string_view range : {"az", "AZ", "09", " ~"})
    add_range(others, range[0], range[1]);
  others.members = ~set.members;
  std::erase_if(others.usual_members, [&](unsigned char member) { return set.members[member]; });
  for (std::size_t member = 0; member < 256 && others.usual_members.empty(); ++member) {
    if (others.members[member]) others.usual_members += static_cast<char>(member);
  }
  if (others.members.none()) throw EvaluationError("a [^...] in the regex leaves no character");
  return others;
}

class RegexParser {
 public:
  explicit RegexParser(std::string_view pattern) : rest_(pattern) {}

  Regex whole() {
    Regex regex = alternatives(0);
    if (!rest_.empty()) fail("a ) that has no (");
    return regex;
  }

 private:
  [[noreturn]] static void fail(const std::string& fault) {
    throw EvaluationError("the regex has " + fault);
  }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  char next(const char* fault_at_end) {
    if (rest_.empty()) fail(fault_at_end);
    const char taken = rest_[0];
    rest_.remove_prefix(1);
    return taken;
  }

  Regex alternatives(int depth) {
    Regex all{.kind = Regex::Kind::Alternatives, .shortest = kUnbounded};
    do {
      const Regex& part = all.parts.emplace_back(sequence(depth));
      all.shortest = std::min(all.shortest, part.shortest);
      all.longest = std::max(all.longest, part.longest);
    } while (take("|"));
    if (all.parts.size() == 1) return std::move(all.parts[0]);
    return all;
  }

  Regex sequence(int depth) {
    Regex all;
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') {
      const Regex& part = all.parts.emplace_back(repeated(atom(depth), depth));
      all.shortest = std::min(all.shortest + part.shortest, kUnbounded);
      all.longest = std::min(all.longest + part.longest, kUnbounded);
    }
    if (all.parts.size() == 1) return std::move(all.parts[0]);
    return all;
  }

  Regex repeated(Regex part, int depth) {
    if (depth > kDeepestRegex) fail("too many levels");
    Regex repeat{.kind = Regex::Kind::Repeat, .most = kUnbounded};
    if (take("+")) {
      repeat.least = 1;
    } else if (take("?")) {
      repeat.most = 1;
    } else if (take("{")) {
      repeat.most = repeat.least = count();
      if (take(",")) repeat.most = rest_.starts_with('}') ? kUnbounded : count();
      if (!take("}")) fail("a { that has no }");
      if (repeat.least > repeat.most) fail("a {least,most} in the wrong order");
    } else if (!take("*")) {
      return part;
    }
    repeat.shortest = std::min(part.shortest * repeat.least, kUnbounded);
    repeat.longest = std::min(part.longest * repeat.most, kUnbounded);
    repeat.parts.push_back(std::move(part));
    return repeated(std::move(repeat), depth + 1);
  }

  std::int64_t count() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    if (digits.empty()) fail("no number where a { needs one");
    rest_.remove_prefix(digits.size());
    return Number::parse(digits).clamped(0, kUnbounded);
  }

  Regex atom(int depth) {
    if (depth > kDeepestRegex) fail("too many levels");
    if (take("(")) {
      Regex inner = alternatives(depth + 1);
      if (!take(")")) fail("a ( that has no )");
      return inner;
    }
    if (take("[")) return take("^") ? all_but(bracket()) : bracket();
    if (take(".")) return all_but(no_characters());
    if (take("^")) return {.kind = Regex::Kind::Beginning};
    if (take("$")) return {.kind = Regex::Kind::End};
    if (std::string_view("*+?{").find(rest_[0]) != std::string_view::npos) {
      fail(std::string("nothing for a ") + rest_[0] + " to repeat");
    }
    const bool is_escaped = take("\\");
    const char literal = next("a \\ at its end");
    if (is_escaped && std::isalnum(static_cast<unsigned char>(literal))) {
      fail(std::string("\\") + literal + ", which POSIX does not have; use a list such as [0-9]");
    }
    Regex one = no_characters();
    add_range(one, literal, literal);
    return one;
  }

  Regex bracket() {
    constexpr const char* kUnclosed = "a [ that has no ]";
    Regex set = no_characters();
    do {
      if (take("[:")) {
        add_named_class(set);
        continue;
      }
      const auto first = static_cast<unsigned char>(next(kUnclosed));
      const bool is_range = !rest_.starts_with("-]") && take("-");
      const auto last = is_range ? static_cast<unsigned char>(next(kUnclosed)) : first;
      if (last < first) fail("a range of characters in the wrong order");
      add_range(set, first, last);
    } while (!take("]"));
    return set;
  }

  void add_named_class(Regex& set) {
    for (const auto& [name, ranges] : kNamedClasses) {
      if (!take(std::string(name) + ":]")) continue;
      for (std::size_t at = 0; at < ranges.size(); at += 2)
        add_range(set, ranges[at], ranges[at + 1]);
      return;
    }
    fail("an unknown [:class:]");
  }

  std::string_view rest_;
};

}  // namespace

Regex parse_regex(std::string_view pattern) { return RegexParser(pattern).whole(); }

}  // namespace tempter::grammar
