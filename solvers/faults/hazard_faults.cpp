// Faults that crash, hang or touch memory that is not theirs.
#include "solvers/faults/catalogue.h"

namespace tempter {
namespace {

struct NoVisitedMarks : ClassicSearch {
  bool refuses() override { return false; }
  bool abandons(Cell /*cell*/, int /*step*/) override { return false; }
  bool can_enter(Cell cell) override { return inside(cell) && at(cell) != 'X'; }
  void mark(Cell /*cell*/) override {}
};

struct OutOfBoundsRead : ClassicSearch {
  std::vector<char> seen;
  bool decide() override {
    seen = std::vector<char>(static_cast<std::size_t>(rows) * cols);
    return ClassicSearch::decide();
  }
  bool can_enter(Cell cell) override {
    return unchecked(seen, cell.row * cols + cell.col) == 0 && ClassicSearch::can_enter(cell);
  }
};

struct OutOfBoundsWrite : ClassicSearch {
  std::vector<char> seen;
  bool decide() override {
    seen = std::vector<char>(static_cast<std::size_t>(rows) * cols);
    return ClassicSearch::decide();
  }
  void mark(Cell cell) override {
    unchecked(seen, (cell.row + 1) * cols + cell.col + 1) = 1;
    ClassicSearch::mark(cell);
  }
};

struct RowBufferTooShort : ClassicSearch {
  std::vector<char> row = std::vector<char>(limits::kMaxLegalSide);
  bool decide() override {
    unchecked(row, cols) = '\0';
    return ClassicSearch::decide();
  }
};

struct ContinueSkipsHeader : ClassicSearch {
  bool decide() override {
    if (refuses()) loop_forever();
    return ClassicSearch::decide();
  }
};

}  // namespace

std::vector<Fault> hazard_faults() {
  return {
      {"no-visited-marks",
       "It marks nothing and has no depth limit, so it steps to and fro until the stack overflows.",
       make_fault<NoVisitedMarks>, Symptom::Crash},
      {"out-of-bounds-read", "It reads a neighbour's cell before testing that it is in the grid.",
       make_fault<OutOfBoundsRead>, Symptom::Silent},
      {"out-of-bounds-write",
       "It marks cells from 1 in an array sized for counting from 0, and so writes past its end.",
       make_fault<OutOfBoundsWrite>, Symptom::Silent},
      {"row-buffer-too-short", "Its row buffer has room for six cells but not for the closing NUL.",
       make_fault<RowBufferTooShort>, Symptom::Silent},
      {"continue-skips-header",
       "The `continue` after its count cut jumps over reading the next header, so it never ends.",
       make_fault<ContinueSkipsHeader>, Symptom::Hang},
  };
}

}  // namespace tempter
