#pragma once

#include "judge/intake/projects.h"

namespace tempter {

/// False for a module, which can only be imported.
bool is_python_script(std::string_view source);

/// With the modules beside it that the program imports.
Project python_project_of(const HandedFile& main, const FolderListing& files_in);

}  // namespace tempter
