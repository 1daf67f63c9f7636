// Grows a certificate to a fixed point, and offers it to the checker. Nothing here can make a proof
// false. Where an obligation fails, it collects mazes for the real program.
#pragma once

#include "judge/maze/proof/engine/code.h"
#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {

Outcome prove(const Code& code);

}  // namespace tempter::prover
