// The programs in one file.
#pragma once

#include <vector>

#include "judge/intake/handed_files.h"
#include "judge/intake/submissions.h"

namespace tempter {

/// None for prose and data. `stated` is the language that the user gave, or null, and `is_named`
/// says that the user named this very file. Throws InputError if it cannot be read.
std::vector<Submission> programs_of(const HandedFile& file, const SourceKinds& kinds,
                                    const SourceKind* stated, bool is_named);

/// Why a file in which there is no program was skipped.
std::string reason_for_skipping(const HandedFile& file);

}  // namespace tempter
