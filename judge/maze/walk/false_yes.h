// Why the program says YES where no path exists: the first step of its walk that breaks a rule, and
// the line that should have stopped that step.
#pragma once

#include "judge/maze/walk/test_inputs.h"
#include "judge/maze/walk/walk.h"

namespace tempter {

class FalseYes {
 public:
  FalseYes(const WalkedCase& walked, Success success, BrokenRule broken);
  WalkEvidence explain();

 private:
  // Whatever blames adds lines to the evidence, and says whether they are surely the cause.
  bool blame();
  bool blame(LineFlaw flaw, const std::vector<const Node*>& nodes);
  TestInputs inputs(const Node& node) const;
  /// The tests of a step are made before the call, or at the beginning of the visit that it makes.
  void find_step_events();
  const Node* step_call() const;
  /// In the search function, ahead of its moves: such a test is about the current cell.
  bool is_at_the_top(const Node& test) const;
  /// Not an `if` that has the moves only in its `else`.
  bool makes_moves(const Node& statement) const;

  // In wrong_ending.cpp.
  /// The guards of the statement that reports success, and that statement.
  std::vector<const Node*> success_tests() const;
  void note_slots(const TestInputs& read);
  bool blame_time();
  bool blame_ending();
  bool blame_passing_the_door();

  // In wrong_step.cpp.
  /// The reads of `array` for this step: of the cell itself if there is one, or else any.
  std::vector<const Event*> reads_of(const CellArray& array) const;
  bool blame_reads(const CellArray& array, const std::vector<const Event*>& reads);
  /// The writes to the cell's element since the case began, up to the step's tests.
  std::vector<const Event*> writes_to_cell(const CellArray& array, std::size_t end) const;
  std::size_t index_of(const Event* event) const;
  /// A write by a visit of the walk that marks neither its own cell nor one that it moves to.
  const Node* stray_mark() const;
  struct BoundsTests {
    std::vector<const Node*> on_this_side;
    std::vector<const Node*> others;
  };
  /// Those that were made for this step. Nothing if one of them is not understood.
  std::optional<BoundsTests> bounds_tests() const;
  bool blame_bounds();
  bool blame_wall();
  /// No call or parameter could hold the cells of the walk.
  bool keeps_no_marks() const;
  bool blame_marks();
  bool blame_missing_mark(const Marks& marks);

  const WalkedCase& walked_;
  const Trace& trace_;
  const Roles& roles_;
  Success success_;
  std::size_t step_;
  Cell cell_;
  WalkEvidence evidence_;
  /// The visit of each cell of the walk, or -1. A door that is seen from beside it has none.
  std::vector<int> chain_;
  EventSpan step_events_;
};

}  // namespace tempter
