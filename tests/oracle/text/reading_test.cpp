#include "base/encoding.h"
#include "base/scan.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/parser_check.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

std::string sample_with(std::string_view from, std::string_view to) {
  std::string text = print_cases(sample_cases());
  replace_all(text, from, to);
  return text;
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string wide;
  for (const char letter : ascii)
    wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

std::vector<std::string> samples_as_saved() {
  const std::string clean = print_cases(sample_cases());
  return {sample_with("\n", "\r\n"),
          sample_with("\n", "\r"),
          sample_with("\n", " \t\n"),
          sample_with("\n", "\n\n"),
          sample_with(" ", "\t"),
          sample_with(" ", "\u00A0"),
          sample_with(".", " . "),
          sample_with("0 0 0\n", ""),
          sample_with("0 0 0\n", "0 0 0"),
          lower_case(clean),
          "\uFEFF" + clean,
          "Sample Input\n" + clean,
          "Test 1\n" + clean,
          clean + "\x1A",
          "\xFF\xFE" + as_utf16(sample_with("\n", "\r\n"), false),
          "\xFE\xFF" + as_utf16(clean, true),
          as_utf16(clean, false)};
}

TEST(Reader, AFileAsPeopleSaveItReadsLikeACleanOne) {
  for (const std::string& text : samples_as_saved()) {
    EXPECT_EQ(parse_cases(text), sample_cases()) << printable(text);
    EXPECT_FALSE(broken_parser_rule(text)) << printable(text);
  }
}

TEST(Reader, WhatIsAmbiguousIsRefusedWithFileLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> refused{
      {"2 2 1\nS\n.D\n", "f:2: the row is too short"},
      {"2 2 1\nS..\n.D\n", "f:2: the row is too long"},
      {"2 2 1\nSD\n.D\n", "f:3: a second door"},
      {"2 2 1\nSS\n.D\n", "f:2: a second start"},
      {"\n2 2 1\n..\n.D\n", "f:2: the case has no start"},
      {"2 2 1\nS.\n..\n", "f:1: the case has no door"},
      {"2 2 1\nS\x1b\n.D\n", "f:2: unknown character '\\x1b'"},
      {"2 2 1\nSD\n", "f:2: the file ends after 1 of the 2 rows"},
      {"2 2 1\nSD\n0 0 0\n", "f:3: the case has only 1 of its 2 rows"},
      {"2 2 99999999999999999999\nSD\n..\n", "f:1: T is too large"},
      {"9 2 1\n", "f:1: N is too large"},
      {"2 2 -1\nSD\n..\n", "f:1: T is negative"},
      {"2 2\nSD\n..\n", "f:1: expected a header"},
      {"2 2 1\n" + std::string(100'000, '.'), "f:2: the line is longer"},
      {"0 0 0\n2 2 1\nSD\n..\n", "f:2: '2 2 1' follows the closing 0 0 0"},
      {"", "f:1: the input is empty"}};
  for (const auto& entry : refused) {
    EXPECT_THAT(error_from<InputError>([&] { parse_cases(entry.first, "f"); }),
                StartsWith(entry.second));
  }
}

std::string departure_in(const std::string& text) {
  return validate_input(bytes_of_text(text), "f").violation.value_or("");
}

TEST(Validator, AcceptsOnlyTheStatementsFormatAndLimits) {
  EXPECT_EQ(departure_in(print_cases(sample_cases())), "");
  EXPECT_EQ(departure_in("2 2 49\nSD\n..\n0 0 0\n"), "");
  for (const std::string& text : samples_as_saved())
    EXPECT_THAT(departure_in(text), StartsWith("f:")) << printable(text);
  for (const char* header : {"2 2 50", "2 2 0", "1 2 1", "7 2 1", "2 7 1", "02 2 1", "2  2 1"}) {
    EXPECT_THAT(departure_in(std::string(header) + "\nSD\n..\n0 0 0\n"), StartsWith("f:1:"))
        << header;
  }
}

TEST(ParserRules, FireOnABrokenParser) {
  const std::string text = print_cases(sample_cases());
  const auto refuses = [](const ByteSource& /*source*/) -> Cases { throw InputError("no"); };
  const auto ignores = [](const ByteSource& /*source*/) { return Cases(1); };
  EXPECT_EQ(broken_parser_rule(text, refuses), "rejects-legal-input");
  EXPECT_EQ(broken_parser_rule("junk", refuses), "unclear-error");
  EXPECT_EQ(broken_parser_rule(text, ignores), "misreads-legal-input");
}

TEST(Encoding, UsersTextCannotSteerATerminalOrAShell) {
  EXPECT_EQ(printable("a\x1b[2J\r\n"), "a\\x1b[2J\\r\\n");
  EXPECT_EQ(printable("\xD6\xD0\xCE\xC4"), "中文");
  EXPECT_EQ(printable("\xFF\xC2"), "\\xff\\xc2");
  EXPECT_EQ(shell_word("a.cpp"), "a.cpp");
  EXPECT_EQ(shell_word("it's $(x)"), "'it'\\''s $(x)'");
  EXPECT_EQ(shell_word("a\nb"), "$'a\\nb'");
}

}  // namespace
}  // namespace tempter
