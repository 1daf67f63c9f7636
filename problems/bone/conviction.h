#pragma once

#include "problems/bone/report.h"
#include "problems/bone/search.h"

namespace tempter {

/// `failure` as a finding of `program`, with `original` as the input that it was shrunk from.
Finding finding_of(const Program& program, const Failure& failure, const Cases& original);
Counterexample counterexample_of(const Failure& failure);

/// Shrinks and diagnoses `failure`, and writes the verdict and its evidence into `report`.
void convict(const Program& program, const Plan& plan, const Failure& failure,
             SubmissionReport& report);

}  // namespace tempter
