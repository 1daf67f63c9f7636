// What is known to hold on every legal maze, in tiers by what it costs to use.
#pragma once

#include <vector>

#include "judge/maze/proof/engine/bdd.h"
#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {

struct Facts {
  /// Enough to decide which way a branch can go.
  Bdd care{true};
  std::vector<Bdd> light;
  /// These are used only before the proof is given up.
  std::vector<Bdd> heavy;

  /// The part of `condition` in which the facts hold. It stops as soon as that is empty.
  Bdd narrowed(Bdd condition, bool with_heavy) const {
    std::vector<Bdd> all{care};
    all.insert(all.end(), light.begin(), light.end());
    if (with_heavy) all.insert(all.end(), heavy.begin(), heavy.end());
    for (std::size_t used = 0; used < all.size(); ++used) {
      for (std::size_t next = used; next < all.size(); ++next) {
        if (!condition.meets(all[next])) return {};
      }
      condition &= all[used];
    }
    return condition;
  }
};

/// Thrown where something bad cannot be ruled out.
struct Unproved {
  Reason reason;
  /// The mazes and states in which it may happen.
  Bdd where;
};

}  // namespace tempter::prover
