#pragma once

#include "oracle/prove/rule.h"

namespace tempter {

/// A program without a depth limit also tests its rules after step T.
enum class StepRange : std::uint8_t { UpToT, Any };

/// True only if `rule` is false on every legal case, and wherever a search could test it there,
/// winning or not. Such a rule is sound, and cuts nothing. The work is bounded, so a very intricate
/// rule may be missed.
bool never_holds(const Rule& rule, StepRange steps = StepRange::UpToT);

}  // namespace tempter
