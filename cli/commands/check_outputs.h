// The files that `check` writes when it is asked to.
#pragma once

#include <functional>

#include "cli/commands/ci_reports.h"
#include "cli/report/formats/csv.h"
#include "cli/report/page/html.h"

namespace tempter {

inline constexpr Option kHtml{.name = "html",
                              .value = "FILE",
                              .help = "also write a class report as one page",
                              .writes = Writes::Report,
                              .is_earlier_report = is_html_report};
inline constexpr Option kCsv{.name = "csv",
                             .value = "FILE",
                             .help = "also write a row for each program",
                             .writes = Writes::Report,
                             .is_earlier_report = is_csv_report};
inline constexpr Option kFeedback{.name = "feedback",
                                  .value = "DIR",
                                  .help = "also write a page for the author of each program",
                                  .writes = Writes::Folder};

/// Tells the files that this command writes, which may lie inside the class or the problem.
std::function<bool(const fs::path&)> own_output(const Arguments& arguments);

/// Throws InputError if the pages cannot be written, or if the page or the marks of a class would
/// give way to those of a part of it.
void require_room_for_reports(const Arguments& arguments, const SubmissionList& submissions);

void write_check_reports(const Arguments& arguments, const ClassReport& report,
                         const std::string& footer);

}  // namespace tempter
