// Tries the causes that know nothing of the problem, each only on the failures that it can explain.
#pragma once

#include <functional>

#include "judge/explain/causes/cause.h"
#include "judge/explain/trace/tracer.h"
#include "judge/run/sanitizer.h"
#include "judge/search/tester.h"

namespace tempter {

struct SourceEvidence {
  std::optional<SourceCause> cause;
  /// A sanitizer's report on the failing input that was not shown to bear on the failure.
  std::optional<SanitizerReport> note;
};

/// Builds the tracer when it is first needed. It may give null.
using TracerSource = std::function<const Tracer*()>;

/// `failure` is the shrunk one.
SourceEvidence find_source_cause(const Program& program, const Outline& outline,
                                 const Problem& problem, const Failure& failure,
                                 const TracerSource& tracer);

/// Whether its lines are those to change. Otherwise they are where the fault shows, and a verified
/// repair names better ones.
bool names_the_fault(const SourceCause& cause);

}  // namespace tempter
