#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/line_reader.h"
#include "solvers/limits.h"

namespace tempter {

struct Validation {
  std::uint64_t cases = 0;
  /// "file:line: cause" for the first departure from the statement.
  std::optional<std::string> violation;
};

/// Accepts exactly the statement's format and limits: single spaces, capitals, LF after every
/// line, and nothing after the closing `0 0 0`. It shares no parsing with the lenient reader, so
/// that each can be fuzzed against the other.
Validation validate_input(const ByteSource& source, const std::string& name,
                          int max_side = limits::kMaxLegalSide);

}  // namespace tempter
