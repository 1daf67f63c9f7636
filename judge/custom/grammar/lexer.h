#pragma once

#include <string>
#include <string_view>

#include "judge/custom/grammar/syntax.h"

namespace tempter::grammar {

struct Token {
  enum class Kind : std::uint8_t { Keyword, Name, Constant, Symbol, End };

  Kind kind = Kind::End;
  std::string_view text;
  Value value;
  int line = 1;
};

/// The tokens of a grammar, one at a time. Everything here throws InputError.
class Lexer {
 public:
  Lexer(std::string_view source, std::string file_name);

  const Token& peek() const { return next_; }
  Token take();
  /// Takes the next token if it is spelled like this.
  bool accept(std::string_view text);
  void expect(std::string_view text);
  /// The source from the beginning of `first` to the end of the last token taken.
  std::string_view source_since(const Token& first) const {
    const char* const begin = first.text.data();
    return {begin, taken_end_};
  }

  [[noreturn]] void fail(int line, std::string_view fault) const;
  /// Says that `wanted` should stand in place of the next token.
  [[noreturn]] void fail_expecting(std::string_view wanted) const;

 private:
  void skip_blanks_and_comments();
  Token scan();
  void skip_any_of(std::string_view characters);
  Number scan_number();
  std::string scan_string();
  void scan_escape(std::string& text);

  std::string_view rest_;
  std::string file_name_;
  int line_ = 1;
  const char* taken_end_ = nullptr;
  Token next_;
};

}  // namespace tempter::grammar
