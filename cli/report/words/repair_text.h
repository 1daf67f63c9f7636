// A verified repair, in words: what each edit changes, and what the runs showed.
#pragma once

#include <string>

#include "cli/report/words/cause_text.h"
#include "judge/explain/repair/repair.h"
#include "judge/run/verdict.h"

namespace tempter {

/// `verdict` is that of the program before the repair.
CauseText repair_cause(const Repair& repair, Verdict verdict);
/// For RepairResult::withheld. It names the lines, and not the change.
CauseText withheld_repair_cause(const Repair& withheld, Verdict verdict);

/// That the repaired program passed, on how many cases, and that this is no proof.
std::string repair_testing_text(const Repair& repair);

}  // namespace tempter
