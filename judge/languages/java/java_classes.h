// Finds the class that a Java submission means to be run, from its compiled classes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace tempter {

/// Of the classes below `folder` that declare `static void main(String[])`, the likeliest to be the
/// program: the one called Main, or public, or named `file_stem`; then one whose main leads to
/// System.in; then the one whose main leads to the most classes.
std::optional<std::string> java_entry_class(const fs::path& folder, std::string_view file_stem,
                                            bool sandbox);

}  // namespace tempter
