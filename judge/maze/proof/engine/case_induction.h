// Induction over the cases of a file. The program is stopped wherever it is about to read the next
// case. It must get to such a Cut from its start without printing. From each Cut, it must print the
// right answer to any case and get to a Cut again; and after "0 0 0" it must print nothing and end.
#pragma once

#include "judge/maze/proof/engine/certificate.h"

namespace tempter::prover {

/// Two sizes that stand for the other two steps of the induction.
inline constexpr Size kStartOfFile{-1, -1};
inline constexpr Size kEndOfFile{0, 0};

/// One step of the induction, for the cases of one size. It begins with a restart of the values.
/// Without `with_search`, the search is only assumed to keep its contract.
void run_induction_step(const Code& code, const Certificate& certificate, Size size, Gaps& gaps,
                        Remarks& remarks, bool with_search = true);

/// Whether the state and the cut stand at the same call, in the same frames.
bool is_at(const State& state, const Cut& cut);

TableKey key_of_byte(std::size_t cut, ObjectId object, std::int64_t offset);

}  // namespace tempter::prover
