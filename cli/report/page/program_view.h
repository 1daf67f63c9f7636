// One program on a page: what happened, the faulty lines, and the repair.
#pragma once

#include "base/store/json_file.h"
#include "cli/report/worded_report.h"

namespace tempter {

/// For name.html: a path, which a narrow page breaks between its parts and not inside a word.
Json name_view(std::string_view path);

/// The student, unless the file's name `shown` says no more and no less.
std::string student_beside(std::string_view shown, const std::string& student);

/// For program.html and verdict.html. The page calls the program `shown`.
Json program_view(const WordedReport& report, std::string_view shown, bool strict);

}  // namespace tempter
