// Corpora of mazes: the shipped one, and those in an output folder.
#pragma once

#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/resources.h"
#include "base/store/output_folder.h"
#include "solvers/faults/catalogue.h"
#include "solvers/maze.h"

namespace tempter {

/// The judge inputs under corpus/ in the source tree.
std::vector<Resource> shipped_corpus();

/// The entries of `corpus` that are judge input within `max_side`.
std::vector<Cases> inputs_in(const fs::path& corpus, int max_side);

/// Throws HarnessError unless `folder` can take one more input.
void require_space(const fs::path& folder);

/// The smallest input on which `fault` fails, from the shipped corpus.
Cases regression_of(const Fault& fault);

}  // namespace tempter
