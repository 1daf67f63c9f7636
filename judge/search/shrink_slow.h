// Shrinks one input on which a program runs out of time. A step that still fails costs the whole
// time that it is given, so an endless loop is looked for first, with runs that are stopped early.
#pragma once

#include "judge/search/shrink.h"

namespace tempter {

/// A smaller input is kept only if it takes well over the time limit, so that it fails again when
/// it is replayed.
ShrunkFailure shrink_slow_case(const Tester& tester, const Failure& failure);

}  // namespace tempter
