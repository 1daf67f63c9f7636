// Runs of the interpreter on plain numbers.
#pragma once

#include <optional>

#include "judge/maze/proof/engine/symbolic_maze.h"

namespace tempter::prover {

struct Write {
  Address address;
  int bytes = 0;

  auto operator<=>(const Write&) const = default;
};

struct WatchedCall {
  /// The index of the call that made it, or -1.
  int caller = -1;
  std::vector<Value> arguments;
  Memory memory;
  /// What the caller has written to each object outside the search, in order.
  std::map<ObjectId, std::vector<Write>> writes;
};

/// The search on a maze whose open cells are in its top left corner, and whose path goes through
/// them all.
struct Probe {
  Spot start;
  Spot door;
  /// The cell of the path's first step.
  Spot second;
  std::vector<WatchedCall> calls;
  std::map<const Instruction*, std::set<Write>> writes;
  /// When the last call that is watched has returned.
  std::optional<Memory> last_memory;
  Value result;
};

/// The first function of the user's that calls itself, or null. This and the next throw Refusal.
const Function* find_search(const Code& code);
/// Paths of `steps`, which is 2 or 3. With `watches_all`, it goes on after the first call returns.
std::vector<Probe> probe_search(const Code& code, const Function& search, Size size, int steps,
                                bool watches_all);

/// What the program prints for `input`, which is a whole file.
std::string output_for(const Code& code, std::string_view input);

}  // namespace tempter::prover
