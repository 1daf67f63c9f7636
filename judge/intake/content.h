// Tells a program from prose and data by its text.
#pragma once

#include <initializer_list>
#include <string_view>

namespace tempter {

using WordList = std::initializer_list<std::string_view>;

bool has_any_word(std::string_view code, WordList words);
bool ends_with_any(std::string_view text, std::string_view letters);

// For the languages that are written as C is.
bool has_only_c_comments(std::string_view text);
bool has_braced_main(std::string_view source);

/// Whether C, C++ or Java code defines `main`. `bare` is as `bare_code` gives it.
bool defines_main(std::string_view bare);

/// Whether a line of C, C++ or Java could stand outside every function and class.
bool is_top_level_code(std::string_view line);
/// Whether a line that is not indented could be Python.
bool is_python_code(std::string_view line);

}  // namespace tempter
