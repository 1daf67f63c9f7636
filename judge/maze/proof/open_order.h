// C and C++ leave open in which order operands are evaluated, and gcc and clang choose differently.
#pragma once

#include <optional>

#include "judge/explain/outline/outline.h"

namespace tempter {

/// The first line on which one operand may change what another reads or changes, or whose code the
/// outline does not show.
std::optional<int> line_of_open_order(const Outline& outline);

}  // namespace tempter
