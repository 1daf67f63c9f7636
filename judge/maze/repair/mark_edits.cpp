// Marking a cell of the walk, freeing it again, and clearing all marks for a new case.
#include <fmt/core.h>

#include "judge/maze/repair/maze_edits.h"

namespace tempter {
namespace {

/// The program's own marks cost less than walls written into its grid.
double cost_in(const ArrayPhrase& array, double cost) { return array.is_grid ? cost + 0.3 : cost; }

std::string assignment(const EditList& list, const ArrayPhrase& array, const CellPhrase& cell,
                       const std::string& value) {
  return array.element(cell) + list.statement("a = " + value).substr(1);
}

bool fits(const EditList& list, const ArrayPhrase& array, const CellPhrase& cell,
          const Node& place) {
  return array.rank == cell.size() && can_name(list.outline(), cell, place) &&
         can_name(list.outline(), {array.array}, place);
}

/// Marks before `first`, frees after `last`, and both.
void add_around(EditList& list, const MazeNames& names, const Node& first, const Node& last) {
  for (const ArrayPhrase& array : names.arrays) {
    for (const CellPhrase& cell : names.cells) {
      const auto is_named = [&](const Phrase& part) { return mentions(list, first, part.text); };
      // Around one of several moves, only a cell that it names.
      const bool is_far =
          &first == &last && names.moves.size() > 1 && !std::ranges::all_of(cell, is_named);
      if (is_far || !fits(list, array, cell, first)) continue;
      const Change mark = before(first, assignment(list, array, cell, array.marked));
      const Change unmark = behind(last, assignment(list, array, cell, array.free));
      add_template(list, MazeTemplate::Mark, cost_in(array, 2.5), {mark}, mark.code);
      if (!falls_through(last)) continue;
      add_template(list, MazeTemplate::Unmark, cost_in(array, 2.5), {unmark}, unmark.code);
      add_template(list, MazeTemplate::MarkAndUnmark, cost_in(array, 4), {mark, unmark}, mark.code);
    }
  }
}

const Node* listed_statement_of(const Node& node) {
  const Node* statement = &node;
  while (statement != nullptr && !is_listed(*statement)) statement = statement->parent;
  return statement;
}

void add_marks_of_moves(EditList& list, const MazeNames& names) {
  for (const Node* move : names.moves) {
    if (const Node* statement = listed_statement_of(*move)) {
      add_around(list, names, *statement, *statement);
    }
  }
  const Node* first = first_moving_statement(names);
  if (first == nullptr) return;
  for (const Node* last : statements_in(body_of(*names.search))) {
    if (is_within(*names.moves.back(), *last)) add_around(list, names, *first, *last);
  }
}

/// A way out of the search that leaves a mark behind.
void add_unmarks_before_leaving(EditList& list, const MazeNames& names) {
  for (const Node* node : subtree(*names.search)) {
    const bool pops =
        node->is(NodeKind::ExpressionStatement) && node->child(0).text.starts_with("pop");
    if (!is_listed(*node) || !(pops || node->is(NodeKind::Return))) continue;
    for (const ArrayPhrase& array : names.arrays) {
      for (const CellPhrase& cell : names.cells) {
        if (!fits(list, array, cell, *node)) continue;
        const Change unmark = before(*node, assignment(list, array, cell, array.free));
        add_template(list, MazeTemplate::Unmark, cost_in(array, 3.2), {unmark}, unmark.code);
      }
    }
  }
}

void add_marks_of_start(EditList& list, const MazeNames& names, const Node& place,
                        std::vector<CellPhrase> cells) {
  const Phrase* row = names.find(Quantity::StartRow, list.outline(), place);
  const Phrase* col = names.find(Quantity::StartCol, list.outline(), place);
  if (row != nullptr && col != nullptr) {
    cells.push_back(names.transpositions[0] ? CellPhrase{*col, *row} : CellPhrase{*row, *col});
  }
  for (const ArrayPhrase& array : names.arrays) {
    for (const CellPhrase& cell : cells) {
      if (!fits(list, array, cell, place)) continue;
      const Change mark = before(place, assignment(list, array, cell, array.marked));
      add_template(list, MazeTemplate::MarkStart, cost_in(array, 2.3), {mark}, mark.code);
    }
  }
}

/// Where the grid is read cell by cell, its marks can be cleared in the same loop.
void add_clearing(EditList& list, const MazeNames& names) {
  if (!names.start_finder) return;
  const Node* place = names.start_finder->test;
  while (place->parent->is(NodeKind::If)) place = place->parent;
  CellPhrase cell;
  for (const Node* target : names.start_finder->targets) {
    if (const Node* value = assigned_value(*target)) cell.push_back(phrase_of(list, *value));
  }
  for (const ArrayPhrase& array : names.arrays) {
    if (array.is_grid || !fits(list, array, cell, *place)) continue;
    const Change clear = before(*place, assignment(list, array, cell, array.free));
    add_template(list, MazeTemplate::ClearMarks, 3, {clear}, clear.code);
  }
}

}  // namespace

void add_mark_edits(EditList& list, const MazeNames& names) {
  add_marks_of_moves(list, names);
  add_unmarks_before_leaving(list, names);
  add_clearing(list, names);
  for (const Node* call : names.first_calls) {
    if (const Node* statement = listed_statement_of(*call)) {
      add_marks_of_start(list, names, *statement, cells_passed_by(list, *call));
    }
  }
}

}  // namespace tempter
