// Follows a program with terms in place of values: from its start to the first call of the search,
// and then through one visit. Helpers are written out, and the body of a loop that leads to the
// search is followed once.
//
// It assumes that no path has been found yet: the success flag is unset and each recursive call
// fails. So `if (found) return;` is dead code here, and never looks like a cut.
#pragma once

#include <optional>
#include <vector>

#include "judge/maze/cuts/flow.h"
#include "judge/maze/cuts/reading.h"
#include "judge/maze/cuts/variables.h"

namespace tempter::cuts {

class Reader {
 public:
  Reader(const Tracer& tracer, const Roles& roles);
  Reading read();

 private:
  /// The function that is being followed.
  struct Activation {
    const Node* function = nullptr;
    /// For a helper: the statement from which the outermost helper was called.
    const Node* caller = nullptr;
    std::size_t first_guard = 0;
    /// Each return, with the condition under which it is taken if no earlier one was.
    std::vector<std::pair<Term, Term>> returns;
  };

  // Statements, in read_statements.cpp. Each gives the condition under which it ends in a jump.
  // `search_follows` says whether the code after it can lead to the search.
  Term follow(const Node& statement, bool search_follows);
  Term follow_block(const Node& block, bool search_follows);
  Term follow_if(const Node& statement, bool search_follows);
  Term follow_branch(const Node& branch, const Guard& guard, bool search_follows);
  Term follow_loop(const Node& loop, bool search_follows);
  Term pass_over(const Node& statement, bool search_follows);
  void follow_return(const Node& statement);

  // Calls, forks and wins, in reader.cpp.
  Term value_of_own_call(const Node& call);
  Term written_out(const Node& call);
  void enter_search(const Node& call);
  bool is_passed_on_unchanged(std::size_t parameter) const;
  void find_flag();
  void find_unnamed_moves();
  bool looks_for_forks() const {
    return activations_.back().caller == nullptr && passing_over_ == 0;
  }
  Fork fork_at(const Node& condition, const Term& holds, bool gives_up_if) const;
  void note_win(const Node& node, const Term& value);
  bool is_sure_win(const Node& branch) const;

  // Expressions, in read_expressions.cpp.
  Term value_of(const Node& expression);
  Term truth_of(const Node& expression);
  Term translate(const Node& expression);
  Term value_of_logic(const Node& expression);
  Term value_of_choice(const Node& expression);
  Term value_of_binary(const Node& expression);
  Term tuples_are_equal(const Node& left, const Node& right);
  Term value_of_unary(const Node& expression);
  Term value_of_call(const Node& call);
  Term unknown(Uses why, const Node& expression);

  // The grid and other arrays, in read_arrays.cpp.
  std::optional<Term> size_of_grid(const Node& array) const;
  Term value_of_element(const Node& element);
  std::optional<Term> door_test_in(const Node& element, const Term& content, const Term& compared);

  // Assignments, in read_assignments.cpp.
  /// By selector, as in Slot: "" for the value itself.
  using Parts = std::map<std::string, Term>;
  Parts parts_of(const Node& expression);
  /// What is left of `value` in a variable or a result of this type.
  static Term converted(const Term& value, const Type& type);
  Term value_of_assignment(const Node& assignment);
  void assign(const Node& target, const Parts& value);
  void assign(const Variable* variable, const Parts& value);
  void store(const Node& target, const Place& place, const Term& value);

  const Tracer& tracer_;
  const Outline& outline_;
  const Roles& roles_;
  Flow flow_;
  Variables variables_;
  Reading reading_;

  std::optional<Place> flag_;
  std::int64_t unset_flag_ = 0;
  /// What the search returns when it finds no path.
  std::int64_t failure_ = 0;
  /// By its source, an argument such as `x + dx[i]`, which no variable holds.
  std::map<std::string, const Role*> unnamed_moves_;
  std::set<const Variable*> written_in_search_;
  /// The row and the column under which the grid's elements were last read.
  std::map<const Node*, std::vector<Term>> subscripts_;

  std::vector<Activation> activations_;
  std::vector<Guard> guards_;
  const Node* statement_ = nullptr;
  /// The code after `statement_` can lead to the search.
  bool search_follows_ = false;
  bool in_search_ = false;
  bool is_done_ = false;
  bool has_passed_a_loop_ = false;
  int passing_over_ = 0;
  int loops_in_search_ = 0;
  int moves_made_ = 0;
};

}  // namespace tempter::cuts
