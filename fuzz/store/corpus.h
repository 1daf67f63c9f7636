// The rest of an output folder: its corpora and its locks.
#pragma once

#include <string_view>
#include <vector>

#include "oracle/system/files.h"
#include "oracle/system/resources.h"
#include "solvers/faults/catalogue.h"
#include "solvers/maze.h"

namespace tempter {

/// Where `target` keeps its inputs.
fs::path corpus_folder(const fs::path& out, std::string_view target);

/// Named after its content, so that adding it twice changes nothing.
void add_to_corpus(const fs::path& corpus, std::string_view input);
void remove_from_corpus(const fs::path& corpus, std::string_view input);

/// The judge inputs under corpus/ in the source tree.
std::vector<Resource> shipped_corpus();

/// Creates `out`, and keeps other processes from the work that `name` stands for until the
/// descriptor closes. The kernel releases it after a crash, so no stale lock is ever left.
Descriptor lock_output(const fs::path& out, std::string_view name);

/// The entries of `corpus` that are judge input within `max_side`.
std::vector<Cases> inputs_in(const fs::path& corpus, int max_side);

/// The smallest input on which `fault` fails, from the shipped corpus.
Cases regression_of(const Fault& fault);

}  // namespace tempter
