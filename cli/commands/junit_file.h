#pragma once

#include <vector>

#include "cli/options/shared.h"
#include "cli/report/formats/junit.h"

namespace tempter {

/// Writes the file that --junit names, if it was given. The suite is called after the command.
inline void write_junit(const Arguments& arguments, const std::vector<JunitCase>& cases,
                        double seconds) {
  if (!arguments.has(option::kJunit)) return;
  write_file_atomically(arguments.text(option::kJunit),
                        junit_report(arguments.command_name(), cases, seconds));
}

}  // namespace tempter
