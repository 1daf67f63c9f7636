// Pruning that throws winning paths away.
#include <algorithm>
#include <cstdlib>

#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct CountCutTooEager : ClassicSearch {
  bool refuses() override { return open_cells() <= steps + 1; }
};

struct CountCutDotsOnly : ClassicSearch {
  bool refuses() override { return open_cells() - 2 <= steps; }
};

struct WrongDistanceFormula : ClassicSearch {
  int distance_to_door(Cell cell) override {
    return std::abs(cell.row - cell.col) + std::abs(door.row - door.col);
  }
};

struct DistanceCutTooEager : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || distance_to_door(start) >= steps; }
};

struct ParityOfStepsAlone : ClassicSearch {
  bool refuses() override { return ClassicSearch::refuses() || steps % 2 == 0; }
};

struct DistantCellEndsSearch : ClassicSearch {
  bool gave_up = false;
  bool decide() override {
    gave_up = false;
    return ClassicSearch::decide();
  }
  bool can_enter(Cell cell) override { return !gave_up && ClassicSearch::can_enter(cell); }
  bool abandons(Cell cell, int step) override {
    gave_up = distance_to_door(cell) > steps - step;
    return ClassicSearch::abandons(cell, step);
  }
};

struct DeadEndCut : ClassicSearch {
  bool abandons(Cell cell, int step) override {
    const auto is_exit = [&](Cell move) { return can_enter(neighbour(cell, move)); };
    const bool one_way = std::ranges::count_if(kMoves, is_exit) < 2;
    return ClassicSearch::abandons(cell, step) || (one_way && step > 0 && step + 1 < steps);
  }
};

struct ColourCutRoundsUp : ClassicSearch {
  bool refuses() override {
    std::array<int, 2> of_colour{};
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        if (at({row, col}) != 'X') ++of_colour[(row + col) % 2];
      }
    }
    return std::ranges::min(of_colour) < (steps + 2) / 2;
  }
};

struct SealedPocketCut : ClassicSearch {
  bool refuses() override {
    if (ClassicSearch::refuses()) return true;
    for (int index = 0; index < rows * cols; ++index) {
      const Cell cell{index / cols, index % cols};
      if (at(cell) == '.' && shortest_distance(cell) == kUnreachable) return true;
    }
    return false;
  }
};

}  // namespace

std::vector<Fault> cut_faults() {
  return {
      {"count-cut-too-eager",
       "It answers NO when T is one less than the number of open cells, but a path over every open "
       "cell takes exactly that many steps.",
       make_fault<CountCutTooEager>},
      {"count-cut-dots-only",
       "It wants more than T '.' cells, but S and D are on the path too, so T - 1 are enough.",
       make_fault<CountCutDotsOnly>},
      {"wrong-distance-formula",
       "It takes abs(x-y)+abs(dx-dy) for the distance to the door, which has the right parity but "
       "can be too large.",
       make_fault<WrongDistanceFormula>},
      {"distance-cut-too-eager",
       "It answers NO when the door is exactly T steps away, though a straight walk is on time.",
       make_fault<DistanceCutTooEager>},
      {"parity-of-t-alone",
       "It refuses every even T, but the parity that matters is that of T minus the distance.",
       make_fault<ParityOfStepsAlone>},
      {"distant-cell-ends-search",
       "It ends the whole search at one cell that is too far from the door, where only that branch "
       "is lost.",
       make_fault<DistantCellEndsSearch>},
      {"dead-end-cut",
       "It takes a cell with one way onward for a dead end, forgetting the way by which it came.",
       make_fault<DeadEndCut>},
      {"colour-cut-rounds-up",
       "It wants half the path's cells, rounded up, of both chessboard colours, but an even T "
       "needs one fewer of the second.",
       make_fault<ColourCutRoundsUp>},
      {"sealed-pocket-cut",
       "It answers NO when some open cell cannot be reached, though the path need not go there.",
       make_fault<SealedPocketCut>},
  };
}

}  // namespace tempter
