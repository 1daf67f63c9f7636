// What has changed in a class since it was last checked.
#pragma once

#include <vector>

#include "cli/report/class_report.h"
#include "cli/store/result_store.h"

namespace tempter {

/// Brings `known` up to date with the programs that were judged `now`, and returns the differences.
/// A known program is gone if it lay in one of `operands` and is not among `present`. Programs are
/// called new only in a class that has been checked before.
std::vector<ProgramChange> take_in_changes(std::vector<LastSeen>& known,
                                           const std::vector<LastSeen>& now,
                                           const std::vector<std::string>& present,
                                           const std::vector<fs::path>& operands);

}  // namespace tempter
