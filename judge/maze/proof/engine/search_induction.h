// Induction over the recursion. The body of the search is run once for each cell, from any state
// that the contract allows. Each call that it makes is replaced by the contract, and it must keep
// the contract itself. A call is made only from a cell that the walk may enter, so the recursion
// ends.
#pragma once

#include "judge/maze/proof/engine/contract.h"

namespace tempter::prover {

/// The first calls of the search that one case makes.
class SearchInduction {
 public:
  SearchInduction(const Certificate& certificate, const SymbolicMaze& maze, Gaps& gaps)
      : certificate_(certificate), maze_(maze), gaps_(gaps) {}

  /// For a search that begins beside the origin: the calls until `finish_origin` are on the mazes
  /// whose origin is there.
  void begin_origin(Spot origin) { origin_ = origin; }
  void finish_origin();
  /// Replaces a first call by the contract.
  void take_first_call(Machine& machine, const State& state, const std::vector<Value>& arguments);
  /// Shows that the body keeps the contract, after each first call that was taken.
  /// Variables from `first_free` on are in no entry.
  void hold_body_to_contract(const Code& code, Remarks& remarks, int first_free) const;

 private:
  void remember_entry(Machine& machine, State entry);

  const Certificate& certificate_;
  const SymbolicMaze& maze_;
  Gaps& gaps_;
  /// Each has the frame of the search on top.
  std::vector<State> entries_;
  std::optional<Spot> origin_;
  /// Those of the origins that are finished.
  std::vector<State> finished_;
};

}  // namespace tempter::prover
