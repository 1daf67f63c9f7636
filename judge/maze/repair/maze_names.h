// What a program calls the things that the maze's templates speak of.
//
// The roles come first. But the fault to be repaired often spoils a role: a program that never
// marks shows no marks. There the shape of the code gives guesses, and a wrong guess only costs a
// run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/repair/edits/edit_list.h"
#include "judge/maze/roles/roles.h"

namespace tempter {

/// An expression, with the variables that it names.
struct Phrase {
  std::string text;
  std::vector<const Variable*> variables;
  /// It is this much more than its quantity.
  int offset = 0;
  /// A sum, which needs brackets before it is subtracted.
  bool is_sum = false;
};

/// The subscripts of a cell: two, or one in a program that numbers its cells.
using CellPhrase = std::vector<Phrase>;

struct ArrayPhrase {
  Phrase array;
  /// Such as ".seen".
  std::string member;
  std::size_t rank = 2;
  /// It holds the characters of the input.
  bool is_grid = false;
  std::string marked;
  std::string free;
  bool is_computed = false;

  std::string element(const CellPhrase& cell) const;
};

/// The test for 'S' in the loop that reads the maze, and the two variables that it sets.
struct CellFinder {
  const Node* test = nullptr;
  const Node* letter = nullptr;
  std::vector<const Node*> targets;
};

struct MazeNames {
  std::map<Quantity, std::vector<Phrase>> numbers;
  std::vector<ArrayPhrase> arrays;
  /// Those that the search subscripts or moves to.
  std::vector<CellPhrase> cells;
  /// What the first cell's subscripts may be, and whether the column may come first.
  std::vector<int> origins{0, 1};
  std::vector<bool> transpositions{false, true};

  const Node* search = nullptr;
  std::vector<const Node*> first_calls;
  /// The recursive calls, or else those that put a cell on a stack.
  std::vector<const Node*> moves;
  std::optional<CellFinder> start_finder;

  /// One that can be named at `place`, or null.
  const Phrase* find(Quantity quantity, const Outline& outline, const Node& place) const;
};

MazeNames maze_names(const EditList& list, const Roles& roles);

Phrase phrase_of(const EditList& list, const Node& expression);
bool can_name(const Outline& outline, const std::vector<Phrase>& phrases, const Node& place);
/// Whether `code` has the expression `text` in it, or `text` is empty.
bool mentions(const EditList& list, const Node& code, const std::string& text);
/// Each two arguments of `call` that stand side by side, and each one alone.
std::vector<CellPhrase> cells_passed_by(const EditList& list, const Node& call);

}  // namespace tempter
