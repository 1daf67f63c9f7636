// Tells a program from prose and data by its text.
#pragma once

#include <string>
#include <string_view>

#include "judge/languages/languages.h"

namespace tempter {

/// The language in which `code` is a whole program, or null. Code that has nothing of C++ is C.
const Language* language_by_content(std::string_view code);

/// By its extension, which may be followed by one that an editor or a course platform adds, as in
/// "a.cpp.txt" and "a.cpp~". Null if the name does not say.
const Language* language_by_name(const fs::path& name);

/// Whether C, C++ or Java code defines `main`. `bare` is as `bare_code` gives it.
bool defines_main(std::string_view bare);

/// Whether a line of C, C++ or Java could stand outside every function and class.
bool is_top_level_code(std::string_view line);
/// Whether a line that is not indented could be Python.
bool is_python_code(std::string_view line);

}  // namespace tempter
