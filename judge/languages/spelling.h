// How a language writes the few things that an edit or a trace inserts. The defaults are those of
// C++.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tempter {

enum class Syntax : std::uint8_t { C, Cpp, Java, Python };

struct Spelling {
  Syntax syntax = Syntax::Cpp;
  std::string_view logical_and = "&&";
  std::string_view logical_or = "||";
  std::string_view logical_not = "!";
  std::string_view yes = "true";
  std::string_view no = "false";
  std::string_view absolute = "abs";
  std::string_view whole_division = "/";
  std::string_view statement_end = ";";
  std::string_view empty_statement = ";";
  /// Around the condition of an `if`.
  std::string_view if_open = "if (";
  std::string_view if_close = ")";
  /// Empty where indentation makes the blocks.
  std::string_view block_open = "{";
  std::string_view block_close = "}";
  /// Whether a number may stand as a condition.
  bool numbers_are_conditions = true;
  /// Whether -1 % 2 is 1, and not -1.
  bool remainder_follows_divisor = false;
  std::string_view comment = "//";
  /// A statement that prints the text {1} to the stream {0}, and one for a stream without a name.
  std::string_view print = R"({0} << "{1}";)";
  std::string_view print_plainly = R"(__builtin_printf("{1}");)";
  /// For the runtime of a trace: what its functions begin with, and what goes around the body of
  /// the function with the number {0}.
  std::string_view trace_prefix = "tempter_";
  std::string_view trace_enter = "TEMPTER_FRAME({0}) ";
  std::string_view trace_leave;

  /// An operator of the outline, such as "&&", in this language.
  std::string_view written(std::string_view outline_operator) const;
  /// On one line. `statement` comes without its end.
  std::string if_statement(std::string_view condition, std::string_view statement) const;
};

}  // namespace tempter
