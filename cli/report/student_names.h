// What the paths of a class say about who handed them in. docs/classes.md lists the forms.
#pragma once

#include <string>
#include <vector>

namespace tempter {

/// The folder that holds all of `paths`, with its last slash. It may be empty.
std::string shared_folder(const std::vector<std::string>& paths);

/// The name in a learning platform's file name, or else the first folder or archive below `shared`,
/// or else the file's name without its extension.
std::string student_of(const std::string& path, const std::string& shared);

}  // namespace tempter
