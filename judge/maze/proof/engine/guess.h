// Guesses the shape of the search's contract, by watching it on eight tiny mazes of each size. A
// bad guess only loses the proof.
#pragma once

#include "judge/maze/proof/engine/certificate.h"

namespace tempter::prover {

/// A certificate with no cuts and no tables. Throws Refusal.
Certificate guess_certificate(const Code& code);

}  // namespace tempter::prover
