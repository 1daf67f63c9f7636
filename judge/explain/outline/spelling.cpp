#include "judge/explain/outline/spelling.h"

#include <fmt/core.h>

#include <array>

namespace tempter {

std::string_view Spelling::written(std::string_view outline_operator) const {
  if (outline_operator == "&&") return logical_and;
  if (outline_operator == "||") return logical_or;
  return outline_operator == "!" ? logical_not : outline_operator;
}

std::string Spelling::if_statement(std::string_view condition, std::string_view statement) const {
  return fmt::format("{}{}{} {}{}", if_open, condition, if_close, statement, statement_end);
}

const Spelling& spelling_of(Syntax syntax) {
  static constexpr std::array<Spelling, 4> kSpellings{
      {{.yes = "1", .no = "0"},
       {},
       {.absolute = "Math.abs", .numbers_are_conditions = false},
       {.logical_and = "and",
        .logical_or = "or",
        .logical_not = "not ",
        .yes = "True",
        .no = "False",
        .whole_division = "//",
        .statement_end = "",
        .empty_statement = "pass",
        .if_open = "if ",
        .if_close = ":",
        .block_open = "",
        .block_close = "",
        .remainder_follows_divisor = true}}};
  return kSpellings.at(static_cast<std::size_t>(syntax));
}

}  // namespace tempter
