// What following a program once, from its start into one visit of its search, shows about the
// places where it gives up.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/maze/cuts/term.h"
#include "judge/maze/roles/roles.h"

namespace tempter::cuts {

/// Something that holds wherever a statement runs.
struct Guard {
  Term holds;
  /// The statement is inside an `if` on it. Otherwise the program has left earlier unless it holds.
  bool encloses = false;
};

/// A condition with one outcome that can lead to the search, or to its next move, and one that
/// cannot.
struct Fork {
  const Node* condition = nullptr;
  bool gives_up_if = true;
  Term gives_up;
  std::vector<Guard> guards;

  bool is_in_search = false;
  /// Nothing has been read in a loop yet, so there is no maze.
  bool is_before_the_maze = false;
  /// It decides on just one of several calls.
  bool is_for_one_move = false;
  /// The outcome that searches no further may still find that the path wins.
  bool may_still_win = false;
  /// How many Wins come before it, and the code that giving up passes over: the other branch, or
  /// with a jump the rest of the function.
  std::size_t wins_before = 0;
  const Node* passed_over = nullptr;
};

/// A place in the search that finds that the path wins: its door test.
struct Win {
  const Node* node = nullptr;
  /// It looks for the door beside the current cell.
  bool looks_ahead = false;
};

/// What an expression is taken to compute.
struct Translation {
  const Node* node = nullptr;
  /// If the expression is in a helper: the statement from which that was called.
  const Node* caller = nullptr;
  Term term;
};

/// For a search from D to S, `sx sy` is where it begins and `dx dy` is what it looks for.
struct Reading {
  std::vector<Fork> forks;
  std::vector<Win> wins;
  std::vector<Translation> translations;
  /// The functions whose forks were looked for. Any other is a helper.
  std::set<const Node*> followed;
  /// The program's variables that were read by their roles, and what each stands for.
  std::map<std::string, std::string> meanings;
};

/// `roles` must have a search and a first call.
Reading read_program(const Tracer& tracer, const Roles& roles);

}  // namespace tempter::cuts
