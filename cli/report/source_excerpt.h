// The parts of a program's source that a report quotes.
#pragma once

#include <string>
#include <vector>

#include "cli/report/worded_report.h"

namespace tempter {

/// The first few of `lines`, marked, with the lines around them and in the order of the source.
std::vector<ShownLine> source_excerpt(const std::vector<std::string>& source,
                                      std::vector<int> lines);

/// Without the indentation that they share.
std::vector<ShownLine> moved_left(std::vector<ShownLine> lines);

/// The lines that `changes` remove and add, after - and +, with "..." between those that lie apart.
std::string changed_lines_text(const std::vector<std::string>& source,
                               const std::vector<LineChange>& changes);

/// For each line of that text, its number in the source before the changes, or for an added line
/// in that after them. It is 0 for "...".
std::vector<int> changed_line_numbers(const std::vector<LineChange>& changes);

}  // namespace tempter
