// Just enough lexing of C, C++ and Java to edit code and leave comments and strings alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// `source` with its comments, literals and #include lines blanked, at the same offsets.
std::string bare_code(std::string_view source);

/// The same, but an #include outside a comment stays.
std::string bare_code_with_includes(std::string_view source);

/// The offsets at which `name` stands as a whole word.
std::vector<std::size_t> find_word(std::string_view code, std::string_view name);

/// The identifier or number with which `text` begins.
std::string_view leading_word(std::string_view text);

/// The identifier that ends just before `offset`, blanks aside.
std::string_view word_before(std::string_view code, std::size_t offset);

}  // namespace tempter
