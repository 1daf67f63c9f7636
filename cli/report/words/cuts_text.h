// The cuts of a submission, in words and as JSON.
#pragma once

#include <string>
#include <string_view>

#include "base/store/json_file.h"
#include "cli/report/words/cause_text.h"
#include "judge/maze/cuts/cuts.h"

namespace tempter {

/// For `prove --submission`.
std::string cuts_text(std::string_view name, const CutReport& report);
/// "cuts", "missing_cuts", "meanings" and "searches_from_door".
Json cuts_json(const CutReport& report);

/// The maze on which the cut loses a path.
void add_example_of(const Cut& cut, const CutReport& report, CauseText& text);
/// For an accepted program: the cuts that were proved, and that the rest is testing. Empty if there
/// is nothing to say.
std::string proved_cuts_text(const CutReport& report);

}  // namespace tempter
