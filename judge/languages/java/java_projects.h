#pragma once

#include "judge/intake/projects.h"

namespace tempter {

/// With the files that declare the classes which the program uses and lacks.
Project java_project_of(const HandedFile& main, const FolderListing& files_in);

}  // namespace tempter
