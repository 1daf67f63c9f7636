// What a verdict rests on: a proof or tests, and whether all of those were run. Every format shows
// it beside the verdict.
#pragma once

#include "cli/report/worded_report.h"

namespace tempter {

/// With or without a proviso.
bool is_proved_ac(const WordedReport& report);
bool is_partly_checked(const WordedReport& report);

/// Whether its row of a table says all that matters.
bool is_plain_ac(const WordedReport& report);

/// For a cell, such as "tested" or "answers proved; time and memory tested". It is empty for most
/// rejections, which rest on their failing input.
std::string basis_label(const WordedReport& report);

/// The same in full sentences. They are raw.
std::vector<std::string> basis_texts(const WordedReport& report);

/// What AC means for these programs. It is empty if none has that verdict.
std::string meaning_of_ac(const std::vector<WordedReport>& programs);

}  // namespace tempter
