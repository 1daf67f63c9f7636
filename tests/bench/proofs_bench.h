// Measures the prover of whole programs. docs/proofs.md has the figures.
#pragma once

#include <cstdint>

#include "base/files.h"

namespace tempter {

struct ProofSample {
  /// Of C and C++ programs for the maze, right or wrong.
  fs::path folder;
  int mutants = 0;
  int needles = 0;
  /// Each mutant that is proved is held against every maze of up to this many cells.
  int swept_cells = 0;
};

/// Prints its counts. Throws if a wrong program was proved.
void measure_proofs(const ProofSample& sample);

}  // namespace tempter
