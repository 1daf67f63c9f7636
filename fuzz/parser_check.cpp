#include "fuzz/parser_check.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "oracle/geometry.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"

namespace tempter {
namespace {

struct Parsed {
  std::optional<Cases> cases;
  std::string error;
};

Parsed attempt(const Parser& parse, ByteSource source) {
  try {
    return {parse(std::move(source)), ""};
  } catch (const InputError& error) {
    return {std::nullopt, error.what()};
  }
}

/// As from a slow pipe, which splits line ends and UTF-16 units.
ByteSource in_pieces_of_three(std::string_view bytes) {
  return [bytes]() mutable {
    const std::string_view piece = bytes.substr(0, 3);
    bytes.remove_prefix(piece.size());
    return piece;
  };
}

bool is_strictly_legal(std::string_view bytes) {
  return !validate_input(bytes_of_text(bytes), "input").violation;
}

}  // namespace

Cases parse_leniently(ByteSource source) { return read_all_cases(std::move(source), "input"); }

std::optional<std::string_view> broken_parser_rule(std::string_view bytes, const Parser& parse) {
  const Parsed whole = attempt(parse, bytes_of_text(bytes));
  if (attempt(parse, in_pieces_of_three(bytes)).cases != whole.cases) return "depends-on-blocks";
  if (!whole.cases) {
    if (is_strictly_legal(bytes)) return "rejects-legal-input";
    const bool names_line = whole.error.starts_with("input:") && whole.error.size() > 6 &&
                            whole.error[6] >= '1' && whole.error[6] <= '9';
    if (!names_line || printable(whole.error) != whole.error) return "unclear-error";
    return std::nullopt;
  }
  const std::string printed = print_cases(*whole.cases);
  if (attempt(parse, bytes_of_text(printed)).cases != whole.cases) return "round-trip";
  if (is_strictly_legal(bytes) && printed != bytes) return "misreads-legal-input";
  if (is_strictly_legal(printed) != std::ranges::all_of(*whole.cases, is_legal)) {
    return "validator-limits";
  }
  return std::nullopt;
}

}  // namespace tempter
