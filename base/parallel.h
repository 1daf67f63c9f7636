#pragma once

#include <cstddef>
#include <functional>

namespace tempter {

/// The number of cores that this process may use.
int available_cores();

/// Calls `work(index)` for each index below `count`, in rising order, on up to `jobs` threads.
/// The first exception, or an interrupt, stops the handing out of work and is rethrown.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace tempter
