// Finds what a source may say to gcc and not to clang, or the other way round.
#pragma once

#include <optional>

#include "judge/explain/outline/outline.h"
#include "judge/maze/proof/engine/outcome.h"
#include "judge/run/program.h"

namespace tempter {

/// A cast of a pointer, a name that belongs to the compiler, a directive that only one of them may
/// honour, or a condition of the preprocessor on which the two disagree.
std::optional<prover::Reason> compiler_dependence(const Program& program, const Outline& outline);

}  // namespace tempter
