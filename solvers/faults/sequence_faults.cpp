// State that one case leaves for the next. Each of these is right on any single case.
#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct StaleCells : ClassicSearch {
  bool inside(Cell cell) override {
    return cell.row >= 0 && cell.row <= rows && cell.col >= 0 && cell.col <= cols;
  }
  bool abandons(Cell cell, int step) override {
    return step >= steps || (steps - step + distance_to_door(cell)) % 2 != 0;
  }
};

struct FoundFlagNotReset : ClassicSearch {
  void read(const Maze& maze) override {
    walls = 0;
    read_cells(maze, maze.cols());
  }
};

struct WallCountNotReset : ClassicSearch {
  void read(const Maze& maze) override {
    found = false;
    read_cells(maze, maze.cols());
  }
};

struct VisitedNotCleared : ClassicSearch {
  std::uint64_t visited = 0;
  bool can_enter(Cell cell) override {
    return ClassicSearch::can_enter(cell) && (visited & Maze::bit(cell)) == 0;
  }
  void mark(Cell cell) override { visited |= Maze::bit(cell); }
  void unmark(Cell cell, char /*before*/) override { visited &= ~Maze::bit(cell); }
};

struct ThousandAnswers : ClassicSearch {
  int answers = 0;
  bool decide() override { return ++answers <= 1000 && ClassicSearch::decide(); }
};

}  // namespace

std::vector<Fault> sequence_faults() {
  return {
      {"stale-cells",
       "It looks one cell past the edge, where an earlier, larger maze is still in the array.",
       make_fault<StaleCells>},
      {"found-flag-not-reset",
       "It never clears its success flag, so every case after the first YES is YES.",
       make_fault<FoundFlagNotReset>},
      {"wall-count-not-reset",
       "It adds each maze's walls to those of the earlier ones, so the count cut fires too soon.",
       make_fault<WallCountNotReset>},
      {"visited-not-cleared",
       "It returns from a successful search without unmarking, so that path blocks later mazes.",
       make_fault<VisitedNotCleared>},
      {"room-for-1000-answers",
       "It keeps its answers in an array of 1,000 and loses the rest, but the number of cases has "
       "no limit.",
       make_fault<ThousandAnswers>},
  };
}

}  // namespace tempter
