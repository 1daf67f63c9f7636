#include "judge/intake/source_code.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(BareCode, BlanksLiteralsAndCommentsButNotTheDigitsOfANumber) {
  EXPECT_EQ(bare_code("f(1'000, L'{', \"}\"); // {"), "f(1'000, L   ,    );     ");
  EXPECT_EQ(bare_code("#include <a>\nx"), "            \nx");
}

TEST(BareCode, KeepsIncludesAndNamesThatLookLikeThem) {
  const std::string source = "#include <a>\nbool includes_door();\n";
  EXPECT_EQ(bare_code_with_includes(source), source);
}

}  // namespace
}  // namespace tempter
