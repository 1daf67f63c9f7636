#include "judge/languages/spelling.h"

#include <fmt/core.h>

namespace tempter {

std::string_view Spelling::written(std::string_view outline_operator) const {
  if (outline_operator == "&&") return logical_and;
  if (outline_operator == "||") return logical_or;
  return outline_operator == "!" ? logical_not : outline_operator;
}

std::string Spelling::if_statement(std::string_view condition, std::string_view statement) const {
  return fmt::format("{}{}{} {}{}", if_open, condition, if_close, statement, statement_end);
}

}  // namespace tempter
