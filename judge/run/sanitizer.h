#pragma once

#include <memory>
#include <string>

#include "judge/run/program.h"

namespace tempter {

/// With ASan and UBSan, and unoptimised, so that no faulty access is dropped. Throws CompileError.
std::unique_ptr<Program> build_sanitized(const Program& program);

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

}  // namespace tempter
