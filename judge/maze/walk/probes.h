// The known mazes on which a program is watched.
#pragma once

#include <vector>

#include "judge/maze/roles/roles.h"
#include "judge/maze/walk/watched_case.h"

namespace tempter {

using Probes = std::vector<WatchedCase>;

/// No two quantities keep the same difference over these mazes. Each has few open cells, so that
/// even a search without cuts is short.
const Cases& probe_mazes();

/// Each maze in a process of its own, so that no state is left over. No visits are found yet.
Probes run_probes(const Tracer& tracer, const Cases& mazes, std::size_t setup_events);

/// Roles::setup_events, if `probes` ran out of room before any function had called itself.
std::size_t setup_events_needed(const Tracer& tracer, const Probes& probes);

// The parts of find_roles(), in their order.
void find_number_roles(const Tracer& tracer, const Probes& probes, Roles& roles);
void find_array_roles(const Probes& probes, Roles& roles);
void find_right_values(const Tracer& tracer, const Probes& probes, Roles& roles);

}  // namespace tempter
