// What a condition depends on, through temporaries and helpers, in terms of roles.
#pragma once

#include <initializer_list>
#include <vector>

#include "judge/maze/roles/roles.h"

namespace tempter {

struct TestInputs {
  /// Every slot that the condition or a temporary names, in the order of the source.
  std::vector<const Slot*> slots;
  std::vector<const Role*> roles;
  /// The values of its temporaries and the statements of its helpers, unless they are known to be
  /// right.
  std::vector<const Node*> definitions;
  /// It has a temporary or a helper, or takes an absolute value, as a test of distance does.
  bool is_computed = false;
  bool reads_cells = false;
  bool reads_flag = false;
  /// The size of an array, as in `grid.length`.
  bool reads_size = false;
  /// It takes a remainder, or a bit.
  bool takes_parity = false;
  /// A variable without a role that is more than a temporary, or a call that is not understood. A
  /// wrong value may then come from anywhere.
  bool has_unknown = false;

  bool has_any(std::initializer_list<Quantity> quantities) const;
  bool reads_steps() const { return has_any({Quantity::Steps, Quantity::StepsLeft}); }
  /// It compares coordinates with constants and with the size of the grid, and does nothing else.
  bool is_bounds_test() const;
};

TestInputs inputs_of(const Node& condition, const WatchList& watched, const Roles& roles);

}  // namespace tempter
