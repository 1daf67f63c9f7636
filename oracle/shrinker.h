#pragma once

#include <functional>
#include <string>

#include "solvers/maze.h"

namespace tempter {

/// True if the input still shows the same failure.
using StillFails = std::function<bool(const Cases&)>;

/// How far to try every single maze, which finds a true minimum where edits find a local one.
inline constexpr int kExhaustiveCellsInProcess = 9;
inline constexpr int kExhaustiveCellsPerProcess = 4;

/// Minimises the number of cases, then cells, then T, then walls. `failing` must fail, and so does
/// the result, which is legal if `failing` is.
Cases shrink(Cases failing, const StillFails& still_fails, int exhaustive_cells);

/// For raw input to the parser, which has no cases to edit.
std::string shrink_bytes(std::string failing,
                         const std::function<bool(const std::string&)>& still_fails);

}  // namespace tempter
