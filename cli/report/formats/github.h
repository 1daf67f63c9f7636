// What GitHub Actions shows on a pull request and on the page of a run.
#pragma once

#include <string>

#include "cli/report/class_report.h"

namespace tempter {

/// Workflow commands, one on each line, that mark each faulty line. Paths start from `root`.
std::string github_annotations(const ClassReport& report, const fs::path& root);

/// In Markdown: a table of the programs, and the report on each that has something to say.
std::string github_summary(const ClassReport& report);

}  // namespace tempter
