// The reports that a CI service reads.
#pragma once

#include "cli/options/arguments.h"
#include "cli/report/formats/sarif.h"

namespace tempter {

inline constexpr Option kSarif{.name = "sarif",
                               .value = "FILE",
                               .help = "also write the faulty lines as SARIF 2.1.0",
                               .writes = Writes::Report,
                               .is_earlier_report = is_sarif_report};

/// Writes the file that --sarif names. Under GitHub Actions, also writes annotations to standard
/// error, which leaves standard output as it is, and adds to the step's summary.
void write_ci_reports(const Arguments& arguments, const ClassReport& report);

}  // namespace tempter
