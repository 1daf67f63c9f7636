// Picks an edit that is right in itself, in a program that has more faults than that one.
//
// Mending some answers is not enough, as an edit may only make up for a fault elsewhere. Such an
// edit mostly spoils other answers. So each case is followed on its own, and the less other
// evidence there is for the line, the more the edit must mend and the less it may spoil.
#pragma once

#include <set>
#include <span>

#include "judge/explain/repair/search.h"

namespace tempter {

/// Among `improving`, and the edits that other evidence points to. Nothing if none is sure.
std::optional<FirstStep> sure_first_edit(const SearchTask& task, std::set<std::size_t> improving,
                                         std::span<const std::size_t> telling_cases);

/// The edit for a confirmed fault of form, such as a file that is opened, if the program fails with
/// it too. That fault hides all others, so no search need come first.
std::optional<FirstStep> plain_first_edit(const SearchTask& task);

}  // namespace tempter
