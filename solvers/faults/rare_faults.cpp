// Faults that uniform random cases almost never show. They measure the generators.
#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct LongestWalkRefused : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || steps >= 35; }
};

struct PathBufferOf32 : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || steps + 1 > 32; }
};

struct TooManyWalls : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || walls > 24; }
};

struct OneSizeAndWallCount : ClassicSearch {
  bool refuses() override {
    return ClassicSearch::refuses() || (rows == 5 && cols == 6 && walls == 21);
  }
};

struct DistanceCappedAt18 : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || shortest_distance(door) > 18; }
};

struct LargeFullCoverRefused : ClassicSearch {
  bool refuses() override {
    return ClassicSearch::refuses() || (open_cells() > 30 && steps == open_cells() - 1);
  }
};

}  // namespace

std::vector<Fault> rare_faults() {
  return {
      {"longest-walk-refused",
       "It answers NO from T = 35 up, but a walk over all of an open 6x6 grid takes 35 steps.",
       make_fault<LongestWalkRefused>},
      {"path-buffer-of-32", "It has room for a path of 32 cells, and answers NO to longer ones.",
       make_fault<PathBufferOf32>},
      {"too-many-walls",
       "It answers NO when there are more than 24 walls, though a short path may be left.",
       make_fault<TooManyWalls>},
      {"one-size-and-wall-count",
       "It has a special case that answers NO for every 5x6 maze with exactly 21 walls.",
       make_fault<OneSizeAndWallCount>},
      {"distance-capped-at-18",
       "It takes a door more than 18 steps away for unreachable, but a winding corridor can be "
       "longer.",
       make_fault<DistanceCappedAt18>},
      {"large-full-cover-refused",
       "To save time it answers NO when a path would have to cover more than 30 open cells and "
       "miss none.",
       make_fault<LargeFullCoverRefused>},
  };
}

}  // namespace tempter
