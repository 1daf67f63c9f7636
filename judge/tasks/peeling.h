// Faults hide behind each other. So one is mended in a copy, and the copy is examined like any
// other program, which shows the next with an input and a line of its own.
#pragma once

#include "judge/tasks/examine.h"
#include "judge/tasks/inspection.h"

namespace tempter {

/// `report` is on `program`, which `partial` may rid of one fault. Adds the further faults,
/// and the repair of as many as can be mended. It adds nothing if the copy speaks against
/// `partial`.
void peel(SubmissionReport& report, const Program& program, const Inspection& inspection,
          const Repair& partial, const Plan& plan, const Effort& effort);

}  // namespace tempter
