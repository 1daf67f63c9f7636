// Runs clang and the prover's helper on a stranger's source, both contained.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/process/process.h"
#include "judge/maze/proof/engine/outcome.h"
#include "judge/run/program.h"

namespace tempter {

/// Runs the prover's clang in `folder`, on `source` and with the program's rescues. `flags` say
/// what it is to make.
RunResult run_clang(const Program& program, std::string_view source, const fs::path& folder,
                    const std::vector<std::string>& flags = {});

/// `sample` is a legal file, which the interpreter runs after a proof.
prover::Outcome run_prover(const Program& program, const std::string& sample);

}  // namespace tempter
