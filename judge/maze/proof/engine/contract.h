// The contract of the search, for one size of maze.
//
// It is called for a walk that has come to a cell. Then each Channel holds its formula, and each
// cell's element holds what the table for that kind of cell allows. When it returns, the same is
// true of the tables for that moment, and has_found has become true if the walk wins. It changes
// nothing else, but for scratch objects. An array may also promise to keep its visited cells.
//
// has_found is only a parameter of the contract, which a caller may raise. So a cell may hold after
// a path is found whatever it may hold before.
#pragma once

#include <functional>

#include "judge/maze/proof/engine/certificate.h"

namespace tempter::prover {

enum class Moment : std::uint8_t { Call, Return };

struct Element {
  int array = 0;
  Spot cell;
  Address address;
  int bytes = 0;
};

/// A call of the search, as its caller or its body sees it.
struct Visit {
  /// Nothing for the origin, wherever that is.
  std::optional<Spot> cell;
  Value steps_made;
  Bdd has_passed_goal;
  std::function<Bdd(Spot)> is_visited;
  /// Each Channel's value at the first call.
  const std::vector<Value>& first_values;
  /// Those that are looked at. The contract holds for the rest without it.
  const std::vector<Element>& elements;
};

class Contract {
 public:
  /// Throws Refusal if the certificate has no layout for the maze.
  Contract(const Certificate& certificate, const SymbolicMaze& maze, Gaps& gaps);

  const Certificate& certificate() const { return certificate_; }
  const SymbolicMaze& maze() const { return maze_; }
  Gaps& gaps() const { return gaps_; }

  /// In a state at a first call. Throws Refusal if two of them, or a channel, overlap.
  std::vector<Element> elements_in(const State& state) const;
  /// The array that has an element for this place, outside the maze, or -1.
  int array_with_border_at(Address address, Spot near) const;

  Value channel_in(const State& state, const std::vector<Value>& arguments,
                   std::size_t index) const;
  /// Where the channels with a Place say that the call is for `visit`'s cell.
  Bdd is_for_cell(const State& state, const std::vector<Value>& arguments,
                  const Visit& visit) const;

  /// What a caller must show. `arguments` is null for what the body must show when it returns.
  void require(Machine& machine, const State& state, const std::vector<Value>* arguments,
               const Visit& visit) const;
  void require_visited_as_in(const Memory& on_entry, Machine& machine, const State& state,
                             const Visit& visit) const;
  void require_result(Machine& machine, const State& state, bool had_found, bool wins,
                      Value result) const;

  /// Gives the state what the contract promises, and returns where that is possible.
  Bdd assume(Machine& machine, State& state, std::vector<Value>* arguments,
             const Visit& visit) const;
  /// What an element that is not the current one may hold.
  Value other_element(Machine& machine, const Element& element, const Visit& visit,
                      bool has_found) const;
  /// Resumes the caller, once for a walk that wins and once for one that does not.
  void return_to(Machine& machine, const State& caller, const Visit& visit, Bdd wins,
                 bool keeps_found) const;

 private:
  struct Kind {
    std::int64_t number;
    Bdd when;
    bool is_current;
  };

  std::vector<Kind> kinds_of(const Element& element, const Visit& visit) const;
  static TableKey key_of(const Element& element, const Kind& kind, Moment moment, bool has_found);
  ValueSet allowed(const Element& element, const Kind& kind, Moment moment, bool has_found) const;
  /// Where a call for `visit` promises to leave it as it was.
  Bdd is_kept(const Element& element, const Visit& visit) const;
  Value formula(std::size_t index, const Visit& visit) const;
  Bdd is_current(Spot cell, const Visit& visit) const;
  Value with_marks(std::size_t index, const Visit& visit) const;
  Value kind_of_call(const Visit& visit) const;
  bool is_pointer(const Channel& channel) const;

  const Certificate& certificate_;
  const SymbolicMaze& maze_;
  Gaps& gaps_;
  const Layout& layout_;
};

}  // namespace tempter::prover
