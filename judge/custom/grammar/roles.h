// What each statement is for, worked out once, so that writing can meet an ASSERT before it comes
// to it, and knows what to draw again when it has not.
#pragma once

#include <optional>
#include <set>

#include "judge/custom/grammar/syntax.h"

namespace tempter::grammar {

using VariableSet = std::set<VariableId>;

bool overlap(const VariableSet& some, const VariableSet& others);

/// A later ASSERT on the value that a statement reads, in terms that are known before it is read.
struct Demand {
  /// The tests of the IFs around the ASSERT, and the outcomes that lead to it.
  std::vector<std::pair<const Expression*, bool>> guards;
  /// A comparison with the value on its left, or InArray.
  Operation relation = Operation::Equal;
  const Expression* other = nullptr;
  bool is_on_length = false;
};

struct Role {
  /// The variables that it sets, with its body.
  VariableSet writes;
  /// Those on which its arguments depend, however indirectly.
  VariableSet depends_on;
  /// Those from which its count, its length or its bounds are computed.
  VariableSet sized_by;
  VariableSet bounded_by;
  /// Whether it leaves anything open, with its body.
  bool chooses = false;
  /// Its test asks what comes next in the input.
  bool looks_ahead = false;
  /// Its value counts rounds or characters, or bounds another value.
  bool is_count = false;
  bool is_bound = false;
  std::vector<Demand> demands;
  /// Its value is added to this variable, which an ASSERT holds to at most the other expression.
  std::optional<std::pair<const Expression*, const Expression*>> bounded_sum;
  /// For a loop whose rounds begin with two numbers in one range that depends on the input, as do
  /// the edges of a graph: the statements that read them.
  std::optional<std::pair<const Statement*, const Statement*>> edge;
  /// Indices into `Roles::unique_tests`: those of which it sets the last array, and those that it
  /// asserts.
  std::vector<std::size_t> completes;
  std::vector<std::size_t> asserts;
};

struct UniqueTest {
  const Expression* test = nullptr;
  const Statement* assertion = nullptr;
};

struct Roles {
  /// `syntax` must outlive this and stay in its place.
  explicit Roles(const Syntax& syntax);

  const Role& of(const Statement& statement) const { return by_id[statement.id]; }

  std::vector<Role> by_id;
  std::vector<UniqueTest> unique_tests;
};

}  // namespace tempter::grammar
