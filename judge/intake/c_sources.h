// Chooses, among the sources near a project in C or C++, the one that defines what it lacks. In a
// class's folder several students may define the same names, so the names of the files count too.
#pragma once

#include <optional>

#include "judge/intake/c_files.h"

namespace tempter {

/// The next source for `files` to be compiled with. Nothing if no name is missing, if no source
/// fits, or if two fit equally well.
std::optional<CFile> missing_c_source(const CFiles& files, const CSearchPath& search_path);

}  // namespace tempter
