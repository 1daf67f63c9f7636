// The words of a C, C++, Java or Python source, line by line. It shares nothing with the outline,
// so the faults that are planted with it owe nothing to the code that must find them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tempter {

enum class TokenKind : std::uint8_t { Word, Number, Quoted, Symbol };

struct SourceToken {
  TokenKind kind = TokenKind::Symbol;
  std::size_t column = 0;
  std::string text;

  std::size_t end() const { return column + text.size(); }
};

struct SourceLine {
  std::string text;
  /// Comments, imports and the preprocessor's lines have none.
  std::vector<SourceToken> tokens;
};

std::vector<SourceLine> tokenised(std::string_view source, bool is_python);

/// A word that is no keyword, and is not called.
bool names_a_variable(const SourceLine& line, std::size_t token);

}  // namespace tempter
