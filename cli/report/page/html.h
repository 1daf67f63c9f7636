// The teacher's page, which needs no other file and no network.
#pragma once

#include "cli/report/class_report.h"

namespace tempter {

/// `footer` is plain text.
std::string html_report(const ClassReport& report, std::string_view footer);

bool is_html_report(std::string_view beginning);
/// Those of its table, as they are printed.
std::vector<std::string> paths_in_html(std::string_view page);

}  // namespace tempter
