#pragma once

#include "problems/class_check.h"

namespace tempter {

/// A header and a row for each submission, as spreadsheets want it: a BOM, CRLF, and no cell that
/// they would run as a formula.
std::string csv_report(const CheckResult& result);

}  // namespace tempter
