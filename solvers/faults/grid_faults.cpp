// Mistakes about the shape and the edges of the grid.
#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct RowsAndColumnsSwapped : ClassicSearch {
  void read(const Maze& maze) override {
    found = false;
    walls = 0;
    read_cells(maze, maze.rows());
  }
};

struct SquareBounds : ClassicSearch {
  bool inside(Cell cell) override { return ClassicSearch::inside(cell) && cell.col < rows; }
};

struct FirstRowOutOfBounds : ClassicSearch {
  bool inside(Cell cell) override { return ClassicSearch::inside(cell) && cell.row > 0; }
};

struct WalksOffGrid : ClassicSearch {
  void read(const Maze& maze) override {
    for (int row = 0; row <= maze.rows(); ++row) {
      for (int col = 0; col <= maze.cols(); ++col) at({row, col}) = '.';
    }
    ClassicSearch::read(maze);
  }
  bool inside(Cell cell) override {
    return cell.row >= 0 && cell.row <= rows && cell.col >= 0 && cell.col <= cols;
  }
};

struct WrapsAroundRows : ClassicSearch {
  Cell neighbour(Cell cell, Cell move) override {
    const int index = (cell.row + move.row) * cols + cell.col + move.col;
    return index < 0 ? Cell{-1, 0} : Cell{index / cols, index % cols};
  }
};

struct MissingDirection : ClassicSearch {
  Cell neighbour(Cell cell, Cell move) override {
    return ClassicSearch::neighbour(cell, move.col < 0 ? Cell{} : move);
  }
};

}  // namespace

std::vector<Fault> grid_faults() {
  return {
      {"rows-and-columns-swapped",
       "It reads M rows of N cells, which scrambles every maze that is not square.",
       make_fault<RowsAndColumnsSwapped>},
      {"columns-bounded-by-n",
       "It compares the column with N, not M, so the right side of a wide maze is out of reach.",
       make_fault<SquareBounds>},
      {"first-row-out-of-bounds",
       "It tests the row with > 0 in a grid that counts from 0, so it never steps into the top "
       "row.",
       make_fault<FirstRowOutOfBounds>},
      {"walks-off-grid",
       "It tests the bounds with <= N and <= M, so a walk can use a row and a column that are not "
       "there.",
       make_fault<WalksOffGrid>},
      {"wraps-around-rows",
       "It steps through a flat array with no column test, so the end of a row touches the start "
       "of the next.",
       make_fault<WrapsAroundRows>},
      {"never-moves-left", "Its table of directions lacks the move to the left.",
       make_fault<MissingDirection>},
  };
}

}  // namespace tempter
