#include "judge/intake/content.h"

#include <algorithm>
#include <cctype>

#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool is_among(std::string_view word, WordList words) { return std::ranges::count(words, word) > 0; }

}  // namespace

bool has_any_word(std::string_view code, WordList words) {
  return std::ranges::any_of(words, [&](auto word) { return !find_word(code, word).empty(); });
}

bool ends_with_any(std::string_view text, std::string_view letters) {
  return !text.empty() && letters.find(text.back()) != std::string_view::npos;
}

bool has_only_c_comments(std::string_view text) { return trimmed(bare_code(text)).empty(); }

bool has_braced_main(std::string_view source) { return defines_main(bare_code(source)); }

bool defines_main(std::string_view bare) {
  for (const char* name : {"main", "_tmain"}) {
    for (const std::size_t at : find_word(bare, name)) {
      const std::string_view rest = trimmed(bare.substr(at + std::string_view(name).size()));
      if (!rest.starts_with('(') ||
          is_among(word_before(bare, at), {"fn", "func", "fun", "function"}))
        continue;
      const std::string_view body = trimmed(after(rest, ")"));
      if (body.starts_with('{') || body.starts_with("->") ||
          is_among(leading_word(body), {"throws", "try", "noexcept", "int"})) {
        return true;
      }
    }
  }
  return false;
}

bool is_top_level_code(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with('@')) return true;
  if (line.starts_with('#')) {
    return is_among(
        leading_word(trimmed(line.substr(1))),
        {"include", "define", "pragma", "if", "ifdef", "ifndef", "else", "endif", "undef"});
  }
  line = trimmed(line.substr(0, std::min(line.find("//"), line.find("/*"))));
  const std::string_view word = leading_word(line);
  if (is_among(word, {"struct", "class", "namespace", "template", "typedef", "public"}))
    return true;
  if (is_among(word, {"int", "void", "bool", "char", "static", "inline", "const"})) return true;
  if (word.empty()) return line.starts_with('{') || line.starts_with('}');
  const std::string_view head = line.substr(0, line.find('('));
  // A type and a name before the bracket. A sentence has more words.
  return ends_with_any(line, ";{}") ||
         (line.ends_with(')') && split(trimmed(head), " ").size() <= 3 &&
          head.size() < line.size() && !has_text(head, ":"));
}

bool is_python_code(std::string_view line) {
  const std::string_view word = leading_word(line);
  if (word.empty()) return !line.empty() && has_text("@()[]{}\"'", line.substr(0, 1));
  const std::string_view rest = trimmed(line.substr(word.size()));
  if (is_among(word, {"import", "return", "break", "continue", "pass", "global", "nonlocal",
                      "yield", "raise", "assert", "del", "and", "or"})) {
    return !rest.ends_with('.');
  }
  if (word == "from") return has_text(rest, " import ");
  if (is_among(word, {"def", "class", "if", "elif", "else", "for", "while", "try", "except",
                      "finally", "with"})) {
    return has_text(rest, ":") || has_text(rest, "(");
  }
  if (rest.empty() || std::isdigit(static_cast<unsigned char>(word[0])) != 0) return false;
  const bool is_attached = line[word.size()] != ' ';
  return has_text(rest.substr(0, 3), "=") || (is_attached && has_text("([", rest.substr(0, 1))) ||
         (has_text(".,:", rest.substr(0, 1)) && (has_text(rest, "=") || ends_with_any(rest, ")(")));
}

}  // namespace tempter
