#pragma once

#include "problems/bone/report.h"

namespace tempter {

/// A header and a row for each submission, as spreadsheets want it: a BOM, CRLF, and no cell that
/// they would run as a formula.
std::string csv_report(const std::vector<SubmissionReport>& reports);

}  // namespace tempter
