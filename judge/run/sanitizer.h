#pragma once

#include <memory>
#include <string>

#include "judge/run/program.h"

namespace tempter {

bool has_sanitizer_report(const RunResult& run);

struct SanitizerReport {
  /// In the sanitizer's words: "index -1 out of bounds for type 'char [7][7]'".
  std::string what;
  /// Zero, with no text, if no line of the program's own is named.
  int line = 0;
  std::string source_line;
};

/// Addresses are turned into lines here, as the program may not start a symbolizer.
std::optional<SanitizerReport> sanitizer_report(const Program& sanitized, const RunResult& run);

/// The line at which `run` crashed on `input`, or 0 if that is not known. For a signal it takes a
/// run of the sanitizer build.
int line_of_crash(const Program& program, std::string_view input, const RunResult& run);

}  // namespace tempter
