// Finds the subscripts outside an array that a failure depends on. One copy of the program checks
// every subscript, and each run chooses the lines on which a bad one is sent to a spare element.
#pragma once

#include <string_view>

#include "judge/explain/causes/cause.h"
#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// Declares `tempter_write` inside a block of C or C++, where no header can be included.
inline constexpr std::string_view kWriteDeclaration =
    R"(extern long tempter_write(int, const void*, unsigned long) __asm__("write");)";

/// For C and C++.
std::optional<SourceCause> find_out_of_bounds(const FailingRun& failing);

}  // namespace tempter
