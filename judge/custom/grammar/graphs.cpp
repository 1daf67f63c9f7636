#include "judge/custom/grammar/graphs.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <set>

namespace tempter::grammar {
namespace {

/// Each gives the parent of a vertex above 0, of `all`.
using Shape = int (*)(int vertex, int all, Random&);
constexpr std::array<Shape, 8> kShapes{
    [](int vertex, int, Random& random) { return random.below(vertex); },
    [](int vertex, int, Random& random) {
      return random.between(std::max(0, vertex - 3), vertex - 1);
    },  // deep
    [](int vertex, int, Random& random) {
      return random.below(std::min(vertex, 3));
    },                                                                           // a few hubs
    [](int vertex, int, Random&) { return vertex - 1; },                         // a path
    [](int, int, Random&) { return 0; },                                         // a star
    [](int vertex, int, Random&) { return (vertex - 1) / 2; },                   // binary
    [](int vertex, int all, Random&) { return std::min(vertex - 1, all / 2); },  // a broom
    [](int vertex, int, Random&) { return (vertex - 1) / 2 * 2; },               // a caterpillar
};

void add_other_pairs(std::vector<Edge>& edges, int vertices, std::size_t count, Random& random) {
  const std::size_t pairs = static_cast<std::size_t>(vertices) * (vertices - 1) / 2;
  std::set<Edge> used(edges.begin(), edges.end());
  while (edges.size() < count) {
    const int one = random.below(vertices);
    const int other = (one + 1 + random.below(vertices - 1)) % vertices;
    const Edge edge = std::minmax(one, other);
    if (used.size() == pairs || used.insert(edge).second) edges.push_back(edge);
  }
}

}  // namespace

std::vector<Edge> drawn_edges(int vertices, int count, bool is_rooted, Random& random) {
  assert(vertices > 1 && count >= 0);
  const Shape parent_of = random.percent(30) ? kShapes[0] : random.pick(kShapes);
  std::vector<Edge> edges;
  for (int vertex = 1; vertex < vertices && vertex <= count; ++vertex)
    edges.emplace_back(parent_of(vertex, vertices, random), vertex);
  if (count >= vertices) add_other_pairs(edges, vertices, static_cast<std::size_t>(count), random);
  if (random.percent(60)) random.shuffle(edges);
  if (is_rooted || random.percent(25)) return edges;

  std::vector<int> names(static_cast<std::size_t>(vertices));
  std::iota(names.begin(), names.end(), 0);
  random.shuffle(names);
  for (Edge& edge : edges) {
    edge = {names[edge.first], names[edge.second]};
    if (random.percent(50)) std::swap(edge.first, edge.second);
  }
  return edges;
}

}  // namespace tempter::grammar
