#pragma once

#include <optional>

#include "problems/bone/report.h"
#include "problems/bone/search.h"

namespace tempter {

struct Minimised {
  Failure failure;
  /// Set if the failure comes and goes, with its rate.
  std::optional<Note> flaky;
};

/// Shrinks a failure to the smallest input with the same verdict, within a bounded time, and reruns
/// it to confirm. The timing file is left whole, and a TLE unshrunk: each step would cost the
/// limit.
Minimised minimise_failure(const Program& program, Failure failure);

}  // namespace tempter
