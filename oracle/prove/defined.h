#pragma once

#include <span>

#include "oracle/prove/rule.h"
#include "oracle/small_mazes.h"

namespace tempter {

/// Throws InputError, with the place and the values, if the rule divides by zero or overflows on a
/// legal case of one of `sizes`. A search rule must be defined wherever a walk from S can stand,
/// on a winning path or not, but for the door unless it stands before the door test.
void require_defined(const Rule& rule, std::span<const MazesOfSize> sizes);

}  // namespace tempter
