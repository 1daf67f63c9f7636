// The repair of an `int` that overflows, in C and C++.
#pragma once

#include <optional>

#include "judge/explain/repair/edit.h"

namespace tempter {

/// Computes the sums and products of `line` as `long long`, and gives that type to all that their
/// values flow into, with the formats that read and print those. Nothing if there is none.
std::optional<Edit> widening(const Outline& outline, int line);

}  // namespace tempter
