#include "judge/intake/source_code.h"

#include <algorithm>

#include "base/scan.h"

namespace tempter {
namespace {

/// The length of the comment or literal that `rest` begins with, or 0.
std::size_t opaque_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') {
    end += rest[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, rest.size());
}

/// The length of the #include that `rest` begins with, or 0.
std::size_t include_length(std::string_view rest) {
  if (!rest.starts_with('#')) return 0;
  const std::string_view line = rest.substr(0, rest.find('\n'));
  return trimmed(line.substr(1)).starts_with("include") ? line.size() : 0;
}

/// The length of the word that `rest` begins with. The ' in 1'000 is part of it.
std::size_t word_length(std::string_view rest) {
  std::size_t end = leading_word(rest).size();
  while (rest[0] >= '0' && rest[0] <= '9' && end + 1 < rest.size() && rest[end] == '\'' &&
         is_word_character(rest[end + 1])) {
    end += 1 + leading_word(rest.substr(end + 1)).size();
  }
  return end;
}

std::string blanked(std::string_view source, bool keeps_includes) {
  std::string code(source);
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view rest = source.substr(at);
    const std::size_t length =
        std::max(opaque_length(rest), keeps_includes ? 0 : include_length(rest));
    code.replace(at, length, length, ' ');
    at += std::max({length, word_length(rest), std::size_t{1}});
  }
  return code;
}

}  // namespace

std::string bare_code(std::string_view source) { return blanked(source, false); }

std::string bare_code_with_includes(std::string_view source) { return blanked(source, true); }

std::vector<std::size_t> find_word(std::string_view code, std::string_view name) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; (at = code.find(name, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_character(code[at - 1])) &&
        (end == code.size() || !is_word_character(code[end]))) {
      offsets.push_back(at);
    }
  }
  return offsets;
}

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

std::string_view word_before(std::string_view code, std::size_t offset) {
  const std::string_view before = trimmed(code.substr(0, offset));
  std::size_t begin = before.size();
  while (begin > 0 && is_word_character(before[begin - 1])) --begin;
  return before.substr(begin);
}

}  // namespace tempter
