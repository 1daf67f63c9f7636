#include "judge/intake/content.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

using WordList = std::initializer_list<std::string_view>;

bool has_any_word(std::string_view code, WordList words) {
  return std::ranges::any_of(words, [&](auto word) { return !find_word(code, word).empty(); });
}

bool is_among(std::string_view word, WordList words) { return std::ranges::count(words, word) > 0; }

bool ends_with_any(std::string_view text, std::string_view letters) {
  return !text.empty() && letters.find(text.back()) != std::string_view::npos;
}

bool has_cpp_features(std::string_view code, std::string_view bare) {
  for (const std::string_view line : split(code, "\n")) {
    const bool is_include = trimmed(line).starts_with('#') && has_text(line, "include");
    if (is_include && has_text(line, "<") &&
        (!has_text(line, ".h") || has_text(line, "stream") || has_text(line, "c++"))) {
      return true;
    }
  }
  return has_text(bare, "::") || has_any_word(bare, {"namespace", "template", "cout"}) ||
         (has_any_word(bare, {"bool"}) && !has_text(code, "stdbool.h"));
}

const Language* braced_language(std::string_view code) {
  const std::string bare = bare_code(code);
  if (!defines_main(bare) || !has_text(bare, ";")) return nullptr;
  for (const std::size_t at : find_word(bare, "main")) {
    const std::string_view parameters = std::string_view(bare).substr(at, bare.find(')', at) - at);
    if (word_before(bare, at) == "void" && has_any_word(parameters, {"String"}) &&
        has_any_word(bare, {"class", "enum", "interface"})) {
      return language_named("Java");
    }
  }
  // C#, Dart and D have a main too, and no C library.
  const bool uses_c = has_text(code, "#include") || has_text(code, "# include") ||
                      has_any_word(bare, {"scanf", "printf", "puts", "getchar", "cin", "cout"});
  if (!uses_c) return nullptr;
  return language_named(has_cpp_features(code, bare) ? "C++" : "C");
}

bool is_pascal_program(std::string_view code) {
  const std::string lowered = lower_case(code);
  const auto has_line = [&](const auto& wanted) {
    return std::ranges::any_of(split(lowered, "\n"),
                               [&](std::string_view line) { return wanted(trimmed(line)); });
  };
  return has_line([](std::string_view line) { return leading_word(line) == "begin"; }) &&
         has_line([](std::string_view line) { return line.starts_with("end."); }) &&
         has_any_word(lowered, {"writeln", "write"}) && has_text(lowered, ";") &&
         !has_line([](std::string_view line) { return line == "implementation"; });
}

/// It reads, it prints, and most of its lines are code, which is not so for prose that quotes some.
bool is_python_program(std::string_view code) {
  const bool reads =
      has_text(code, "input(") || has_text(code, "stdin") || has_text(code, "open(0");
  if (!reads || (!has_text(code, "print(") && !has_text(code, "stdout"))) return false;
  int balance = 0;
  bool in_string = false;
  for (const std::string_view line : split(code, "\n")) {
    const bool was_in_string = in_string;
    for (std::string_view rest = line; has_text(rest, R"(""")"); rest = after(rest, R"(""")")) {
      in_string = !in_string;
    }
    const std::string_view text = trimmed(line);
    if (was_in_string || text.empty() || text.starts_with('#')) continue;
    balance += is_python_code(text) && !ends_with_any(text, ";{") ? 1 : -2;
  }
  return balance > 0;
}

}  // namespace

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

const Language* language_by_content(std::string_view code) {
  if (const Language* language = braced_language(code)) return language;
  if (is_pascal_program(code)) return language_named("Pascal");
  return is_python_program(code) ? language_named("Python") : nullptr;
}

const Language* language_by_name(const fs::path& name) {
  std::string extension = extension_of(name);
  if (is_among(extension, {".txt", ".bak", ".orig"})) extension = extension_of(name.stem());
  if (extension.ends_with('~')) extension.pop_back();
  return language_with_extension(extension);
}

}  // namespace tempter
