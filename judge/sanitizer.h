#pragma once

#include <memory>
#include <string>

#include "judge/program.h"

namespace tempter {

/// With ASan and UBSan, and unoptimised, so that no faulty access is dropped. Throws CompileError.
std::unique_ptr<Program> build_sanitized(const Program& program);

bool has_sanitizer_report(const RunResult& run);

/// "line 21: index -1 out of bounds for type 'char [7][7]'", and then the line of source. Addresses
/// are turned into lines here, as the program may not start a symbolizer.
std::string describe_sanitizer_report(const Program& sanitized, const RunResult& run);

}  // namespace tempter
