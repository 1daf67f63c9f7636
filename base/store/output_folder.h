// The rest of an output folder: its corpora and its locks.
#pragma once

#include "base/files.h"

namespace tempter {

/// Where `target` keeps its inputs.
fs::path corpus_folder(const fs::path& out, std::string_view target);

/// Named after its content, so that adding it twice changes nothing.
void add_to_corpus(const fs::path& corpus, std::string_view input);
void remove_from_corpus(const fs::path& corpus, std::string_view input);

/// Creates `out`, and keeps other processes from the work that `name` stands for until the
/// descriptor closes. The kernel releases it after a crash, so no stale lock is ever left.
Descriptor lock_output(const fs::path& out, std::string_view name);

}  // namespace tempter
