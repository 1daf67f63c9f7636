// Finds the class that a Java submission means to be run, from its compiled classes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace tempter {

/// The classes below `folder` that declare `static void main(String[])`, as `java` names them. The
/// likeliest to be the program comes first: the one called Main, or public, or named `file_stem`;
/// then one whose main leads to System.in; then the one whose main leads to the most classes.
std::vector<std::string> java_entry_classes(const fs::path& folder, std::string_view file_stem);

}  // namespace tempter
