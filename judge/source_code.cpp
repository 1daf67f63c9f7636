#include "judge/source_code.h"

#include <algorithm>

#include "base/scan.h"

namespace tempter {
namespace {

/// The length of the comment, literal or #include that `rest` begins with, or 0.
std::size_t opaque_length(std::string_view rest) {
  const auto line = [&] { return rest.substr(0, rest.find('\n')); };
  if (rest.starts_with("//")) return line().size();
  if (rest.starts_with('#') && trimmed(line().substr(1)).starts_with("include"))
    return line().size();
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') {
    end += rest[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, rest.size());
}

}  // namespace

std::string bare_code(std::string_view source) {
  std::string code(source);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t length = opaque_length(source.substr(at));
    code.replace(at, length, length, ' ');
    at += std::max<std::size_t>(length, 1);
  }
  return code;
}

std::string bare_code_with_includes(std::string source) {
  replace_all(source, "include", "INCLUDE");
  return bare_code(source);
}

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
