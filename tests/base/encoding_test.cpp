#include "base/encoding.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Utf8, OnlyWholeShortestFormsOfRealCharactersAreValid) {
  for (const char* valid : {"", "a", "\xC3\xA9", "\xE8\xBF\xB7", "\xF4\x8F\xBF\xBF"})
    EXPECT_TRUE(is_utf8(valid)) << printable(valid);
  for (const char* invalid :
       {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xE8\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"})
    EXPECT_FALSE(is_utf8(invalid)) << printable(invalid);
}

TEST(Utf8, PrintableEscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable(std::string("a\0\x1B\xFF", 4)), "a\\x00\\x1b\\xff");
  EXPECT_EQ(printable("\xC3\xA9\xC2\x9B"), "\xC3\xA9\\xc2\\x9b");
}

}  // namespace
}  // namespace tempter
