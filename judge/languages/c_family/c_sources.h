// Chooses, among the sources near a project in C or C++, the one that defines what it lacks.
#pragma once

#include <optional>

#include "judge/languages/c_family/c_files.h"

namespace tempter {

/// The next source for `files` to be compiled with. Nothing if no name is missing, if no source
/// fits, or if two fit equally well.
std::optional<CFile> missing_c_source(const CFiles& files, const CSearchPath& search_path);

}  // namespace tempter
