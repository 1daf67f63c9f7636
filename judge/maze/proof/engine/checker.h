// The proof itself: every step of the induction, against a certificate that no longer changes.
#pragma once

#include <variant>

#include "judge/maze/proof/engine/case_induction.h"

namespace tempter::prover {

/// The start of the file, its end, and every legal size, the largest first.
std::vector<Size> all_steps();

/// The step that the certificate is not good enough for.
struct Rejection {
  Size step;
};

/// The provisos of the proof, if there is one. `first` only says where to begin. Throws Refusal.
std::variant<std::set<Proviso>, Rejection> check(const Code& code, const Certificate& certificate,
                                                 Size first);

}  // namespace tempter::prover
