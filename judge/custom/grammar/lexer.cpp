#include "judge/custom/grammar/lexer.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"

namespace tempter::grammar {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kNameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789";

bool begins_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && has_text(characters, text.substr(0, 1));
}

}  // namespace

Lexer::Lexer(std::string_view source, std::string file_name)
    : rest_(source), file_name_(std::move(file_name)) {
  next_ = scan();
}

Token Lexer::take() {
  taken_end_ = next_.text.data() + next_.text.size();
  Token following = scan();
  std::swap(following, next_);
  return following;
}

bool Lexer::accept(std::string_view text) {
  if (next_.text != text) return false;
  take();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("'{}'", text));
}

void Lexer::fail(int line, std::string_view fault) const {
  throw InputError("{}:{}: {}", file_name_, line, fault);
}

void Lexer::fail_expecting(std::string_view wanted) const {
  const std::string found = next_.kind == Token::Kind::End
                                ? "the end of the file"
                                : fmt::format("'{}'", printable(abbreviated(next_.text, 30)));
  fail(next_.line, fmt::format("expected {}, but found {}", wanted, found));
}

void Lexer::skip_any_of(std::string_view characters) {
  rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(characters)));
}

void Lexer::skip_blanks_and_comments() {
  while (begins_with_one_of(rest_, " \t\r\n#")) {
    if (rest_[0] == '\n') ++line_;
    rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.size(), rest_.find('\n')) : 1);
  }
}

Token Lexer::scan() {
  const int last_line = line_;
  skip_blanks_and_comments();
  const std::string_view start = rest_;
  Token token{Token::Kind::Symbol, {}, {}, line_};
  if (rest_.empty()) {
    token.kind = Token::Kind::End;
    token.line = last_line;
  } else if (begins_with_one_of(rest_, kDigits)) {
    token.kind = Token::Kind::Constant;
    token.value = scan_number();
  } else if (rest_[0] == '"') {
    token.kind = Token::Kind::Constant;
    token.value = scan_string();
  } else if (begins_with_one_of(rest_, kCapitals)) {
    token.kind = Token::Kind::Keyword;
    skip_any_of(kCapitals);
  } else if (begins_with_one_of(rest_, kNameCharacters)) {
    token.kind = Token::Kind::Name;
    skip_any_of(kNameCharacters);
  } else {
    const std::string_view pair = rest_.substr(0, 2);
    const bool is_pair =
        pair == "&&" || pair == "||" || (begins_with_one_of(pair, "<>=!") && pair.substr(1) == "=");
    rest_.remove_prefix(is_pair ? 2 : 1);
  }
  token.text = start.substr(0, start.size() - rest_.size());
  return token;
}

Number Lexer::scan_number() {
  const std::string_view start = rest_;
  skip_any_of(kDigits);
  if (rest_.starts_with('.')) rest_.remove_prefix(1);
  skip_any_of(kDigits);
  if (begins_with_one_of(rest_, "eE")) {
    const std::size_t mark_and_sign = begins_with_one_of(rest_.substr(1), "+-") ? 2 : 1;
    if (begins_with_one_of(rest_.substr(mark_and_sign), kDigits)) {
      rest_.remove_prefix(mark_and_sign);
      skip_any_of(kDigits);
    }
  }
  try {
    return Number::parse(start.substr(0, start.size() - rest_.size()));
  } catch (const EvaluationError& error) {
    fail(line_, error.what());
  }
}

std::string Lexer::scan_string() {
  const int first_line = line_;
  std::string text;
  for (rest_.remove_prefix(1); !rest_.empty();) {
    const char character = rest_[0];
    rest_.remove_prefix(1);
    if (character == '"') return text;
    if (character == '\n') ++line_;
    if (character == '\\') {
      scan_escape(text);
    } else {
      text += character;
    }
  }
  fail(first_line, "this string has no closing \"");
}

void Lexer::scan_escape(std::string& text) {
  constexpr std::string_view kOctal = "01234567";
  constexpr std::string_view kEscapes = "ntrb\"\\";
  constexpr std::string_view kMeanings = "\n\t\r\b\"\\";
  if (begins_with_one_of(rest_, kOctal)) {
    int code = 0;
    for (int digits = 0; digits < 3 && begins_with_one_of(rest_, kOctal); ++digits) {
      code = 8 * code + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    if (code > 255) fail(line_, "an octal escape is larger than \\377");
    text += static_cast<char>(code);
  } else if (begins_with_one_of(rest_, kEscapes)) {
    text += kMeanings[kEscapes.find(rest_[0])];
    rest_.remove_prefix(1);
  } else if (rest_.starts_with('\n')) {
    ++line_;
    rest_.remove_prefix(1);
  } else {
    text += '\\';
  }
}

}  // namespace tempter::grammar
