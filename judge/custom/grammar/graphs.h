// Edges by construction. Those that are drawn one by one are seldom a tree, or connected.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/random.h"

namespace tempter::grammar {

using Edge = std::pair<int, int>;

/// `count` edges among vertices that count from 0. As far as they go, they are a spanning tree of
/// some shape, such as a path or a star, and then other pairs. No pair comes twice while there is
/// another. If `is_rooted`, each edge leads to a greater vertex, and none of the tree twice to one.
std::vector<Edge> drawn_edges(int vertices, int count, bool is_rooted, Random& random);

}  // namespace tempter::grammar
