// The rest of an output folder: its corpora and its locks.
#pragma once

#include "base/files.h"

namespace tempter {

/// Where `target` keeps its inputs.
fs::path corpus_folder(const fs::path& out, std::string_view target);

/// Whether Tempter or libFuzzer named this file of a corpus or of pending/. --out may be a folder
/// of the user's, so no other file may be deleted.
bool is_stored_input(const fs::path& file);
/// Those directly in `folder`, sorted.
std::vector<fs::path> stored_inputs(const fs::path& folder);

/// Named after its content, so that adding it twice changes nothing.
void add_to_corpus(const fs::path& corpus, std::string_view input);
void remove_from_corpus(const fs::path& corpus, std::string_view input);

/// Creates `out`, and keeps other processes from the work that `name` stands for until the
/// descriptor closes. The kernel releases it after a crash, so no stale lock is ever left.
Descriptor lock_output(const fs::path& out, std::string_view name);

}  // namespace tempter
