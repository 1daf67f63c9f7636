// Searches that answer another question, or that backtrack wrongly.
#include <bitset>

#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct ShortestPathOnly : ClassicSearch {
  bool decide() override { return shortest_distance(door) == steps; }
};

struct ShortestPathPlusParity : ClassicSearch {
  bool decide() override {
    const int distance = shortest_distance(door);
    return distance != kUnreachable && distance <= steps && (steps - distance) % 2 == 0;
  }
};

struct ArrivesEarly : ClassicSearch {
  bool decide() override {
    const int distance = shortest_distance(door);
    return distance != kUnreachable && distance <= steps;
  }
};

struct Unfinished : ClassicSearch {
  bool decide() override { return false; }
};

struct CountsCellsNotSteps : ClassicSearch {
  bool decide() override {
    --steps;
    return ClassicSearch::decide();
  }
};

struct StartNotMarked : ClassicSearch {
  bool refuses() override { return false; }
  bool can_enter(Cell cell) override { return inside(cell) && at(cell) != 'X'; }
  void mark(Cell cell) override {
    // Stepping back onto the start does mark it, like any other cell.
    at(cell) = at(cell) == 'S' ? '.' : 'X';
  }
};

struct DoorRestoredAsFloor : ClassicSearch {
  bool reach_door(int step) override {
    at(door) = '.';
    return ClassicSearch::reach_door(step);
  }
};

struct WalksThroughDoor : ClassicSearch {
  bool reach_door(int step) override { return found = step == steps; }
  void mark(Cell cell) override {
    if (cell != door) at(cell) = 'X';
  }
};

struct NeverUnmarks : ClassicSearch {
  void unmark(Cell /*cell*/, char /*before*/) override {}
};

struct MemoisesCellAndStep : ClassicSearch {
  std::array<std::bitset<limits::kMaxCells>, limits::kMaxCells> tried;
  bool decide() override {
    tried = {};
    return ClassicSearch::decide();
  }
  bool abandons(Cell cell, int step) override {
    auto& tried_here = tried[cell.row * cols + cell.col];
    if (ClassicSearch::abandons(cell, step) || tried_here[step]) return true;
    tried_here.set(step);
    return false;
  }
};

struct VisitedMask32Bit : ClassicSearch {
  std::uint32_t visited = 0;
  std::uint32_t bit(Cell cell) const { return 1U << ((cell.row * cols + cell.col) % 32); }
  bool decide() override {
    visited = 0;
    return ClassicSearch::decide();
  }
  bool can_enter(Cell cell) override {
    return ClassicSearch::can_enter(cell) && (visited & bit(cell)) == 0;
  }
  void mark(Cell cell) override { visited |= bit(cell); }
  void unmark(Cell cell, char /*before*/) override { visited &= ~bit(cell); }
};

struct NodeBudget : ClassicSearch {
  int nodes = 0;
  bool decide() override {
    nodes = 0;
    return ClassicSearch::decide();
  }
  bool abandons(Cell cell, int step) override {
    return ++nodes > 10'000 || ClassicSearch::abandons(cell, step);
  }
};

}  // namespace

std::vector<Fault> search_faults() {
  return {
      {"shortest-path-only",
       "It compares T with the shortest distance, but a longer way round can also arrive at "
       "exactly T.",
       make_fault<ShortestPathOnly>},
      {"shortest-path-plus-parity",
       "It accepts any T of the right parity from the shortest distance up, but a detour needs "
       "unused cells.",
       make_fault<ShortestPathPlusParity>},
      {"arrives-early", "It accepts a walk of at most T steps, but the walk must take exactly T.",
       make_fault<ArrivesEarly>},
      {"always-no", "It answers NO to everything, as a search that never records success does.",
       make_fault<Unfinished>},
      {"counts-cells-not-steps",
       "It counts the start as the first step, and so looks for a walk of T - 1 steps.",
       make_fault<CountsCellsNotSteps>},
      {"start-not-marked", "It never marks the start as visited, so a walk can step back onto it.",
       make_fault<StartNotMarked>},
      {"door-restored-as-floor",
       "Backtracking writes '.' over the door, so after one early arrival the door is gone.",
       make_fault<DoorRestoredAsFloor>},
      {"walks-through-door",
       "It lets a walk cross the door early and come back to it, entering that cell twice.",
       make_fault<WalksThroughDoor>},
      {"never-unmarks",
       "It leaves cells marked when it backtracks, so a failed branch blocks the later ones.",
       make_fault<NeverUnmarks>},
      {"memoises-cell-and-step",
       "It never retries a (cell, step) pair, but what follows also depends on the cells used so "
       "far.",
       make_fault<MemoisesCellAndStep>},
      {"visited-mask-32-bit",
       "It keeps the visited cells in 32 bits, so cells 32 and up share bits with the first ones.",
       make_fault<VisitedMask32Bit>},
      {"node-budget", "It answers NO after 10,000 search nodes, though a path may come later.",
       make_fault<NodeBudget>},
  };
}

}  // namespace tempter
