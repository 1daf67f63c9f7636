// Most YES cases need no search. Take a shortest path, and wherever two free cells lie beside one
// of its edges, lead it through them, which adds two steps. Getting stuck shows nothing.
#pragma once

#include "solvers/bitboard_board.h"

namespace tempter::bitboard {

/// `free` holds the door and not the start, and `steps` has the right parity. True if exactly
/// `steps` more steps were added to `path`.
bool find_by_widening(Board start, Board door, Board free, int steps, Path& path);

}  // namespace tempter::bitboard
