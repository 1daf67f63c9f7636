// Faults hide behind each other. So one is mended in a copy, and the copy is examined like any
// other program, which shows the next with an input and a line of its own.
#pragma once

#include "judge/tasks/examine.h"
#include "judge/tasks/inspection.h"

namespace tempter {

/// Searches for a repair of `program`, whose causes are in `report`. If that mends only one fault,
/// it adds the further ones, and the repair of as many as can be mended.
void repair_fault_by_fault(SubmissionReport& report, const Program& program, Inspection& inspection,
                           const Plan& plan, const Effort& effort);

}  // namespace tempter
