#include "tests/bench/source_tokens.h"

#include <algorithm>
#include <cctype>

#include "base/scan.h"

namespace tempter {
namespace {

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list, " "), word) > 0;
}

SourceToken token_at(std::string_view line, std::size_t column) {
  const char first = line[column];
  std::size_t end = column + 1;
  TokenKind kind = TokenKind::Symbol;
  if (is_word_character(first)) {
    kind = first >= '0' && first <= '9' ? TokenKind::Number : TokenKind::Word;
    while (end < line.size() && is_word_character(line[end])) ++end;
  } else if (first == '"' || first == '\'') {
    kind = TokenKind::Quoted;
    while (end < line.size() && line[end] != first) end += line[end] == '\\' ? 2 : 1;
    ++end;
  } else if (is_among(line.substr(column, 2), "<= >= == != && || ++ -- += -= |= &= << >> -> ::")) {
    ++end;
  }
  return {kind, column, std::string(line.substr(column, end - column))};
}

std::vector<SourceToken> tokens_of(std::string_view line, bool is_python, bool& in_comment) {
  std::vector<SourceToken> tokens;
  for (std::size_t column = 0; column < line.size();) {
    const std::string_view rest = line.substr(column);
    if (!is_python && rest.starts_with(in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      column += 2;
    } else if (in_comment || trimmed(rest.substr(0, 1)).empty()) {
      ++column;
    } else if (rest.starts_with('#') || (!is_python && rest.starts_with("//"))) {
      break;
    } else {
      tokens.push_back(token_at(line, column));
      column = tokens.back().end();
    }
  }
  if (!tokens.empty() && is_among(tokens[0].text, "import package using typedef")) tokens.clear();
  return tokens;
}

}  // namespace

std::vector<SourceLine> tokenised(std::string_view source, bool is_python) {
  std::vector<SourceLine> lines;
  bool in_comment = false;
  for (const std::string_view text : split(source, "\n")) {
    lines.push_back({std::string(text), tokens_of(text, is_python, in_comment)});
  }
  return lines;
}

bool names_a_variable(const SourceLine& line, std::size_t token) {
  constexpr std::string_view kKeywords =
      "if else elif for while do in return break continue switch case default int long char bool "
      "boolean void unsigned const static final public private class struct new this sizeof true "
      "false True False null and or not def global std string String System out Math cin cout endl "
      "EOF sys throws";
  const std::vector<SourceToken>& tokens = line.tokens;
  const bool is_called = token + 1 < tokens.size() && tokens[token + 1].text == "(";
  return tokens[token].kind == TokenKind::Word && !is_called &&
         !is_among(tokens[token].text, kKeywords);
}

}  // namespace tempter
