// One function of LLVM's, as the interpreter's instructions. What has no counterpart becomes
// Unsupported, and ends the proof only if a maze can reach it.
#pragma once

#include "judge/maze/proof/engine/constants.h"

namespace tempter::prover {

/// `source` is the name of the user's file. `serials` counts the locals of all functions.
void lower(LLVMValueRef original, Function& function, const Constants& constants,
           std::string_view source, std::uint32_t& serials);

}  // namespace tempter::prover
