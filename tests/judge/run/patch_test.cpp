#include "judge/run/patch.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/random.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Patching : public InFolder {
 protected:
  /// What the real `patch` makes of `bytes`, finding the file by the name in the diff.
  std::string patched(const std::string& name, std::string_view bytes, std::string diff) const {
    write(name, bytes);
    const RunResult result =
        run({.arguments = {find_tool("patch").value_or("patch").string(), "--batch", "--fuzz=0"},
             .folder = path(""),
             .input = std::move(diff)});
    EXPECT_TRUE(result.succeeded()) << result.output << result.errors;
    return read(name);
  }

  static std::optional<Patch> patch_of(const std::string& bytes, std::string_view from,
                                       std::string_view to) {
    const SourceFile original(bytes);
    Recipe recipe;
    decode_source(recipe, original);
    std::string changed = recipe.source;
    replace_all(changed, from, to);
    return patch_for("my file.c", original, recipe, changed);
  }
};

TEST_F(Patching, KeepsTheEncodingTheMarksAndTheLineEnds) {
  struct Form {
    const char* encoding;
    std::string first, line_end, last;
  };
  for (const Form& form : std::vector<Form>{{"UTF-8", "", "\n", "\n"},
                                            {"UTF-8", "", "\n", ""},
                                            {"UTF-8", "\uFEFF", "\r\n", "\r\n"},
                                            {"UTF-8", "", "\r", "\r"},
                                            {"GBK", "", "\r\n", "\r\n\x1A"},
                                            {"UTF-16LE", "\uFEFF", "\r\n", ""},
                                            {"UTF-16BE", "", "\n", "\n"}}) {
    const auto in_form = [&](std::string text) {
      replace_all(text, "\n", form.line_end);
      return from_utf8(form.first + text + form.last, form.encoding).value_or("");
    };
    const std::string bytes = in_form("a <= b; // 判断迷宫是否有出口\nc;\nd <= e;");
    const Patch patch = patch_of(bytes, " <= ", " <\n").value_or(Patch());
    EXPECT_EQ(SourceFile(bytes).line(1), "a <= b; // 判断迷宫是否有出口");
    EXPECT_EQ(patch.bytes, in_form("a <\nb; // 判断迷宫是否有出口\nc;\nd <\ne;")) << form.encoding;
    EXPECT_THAT(
        patch.readable_diff,
        HasSubstr("\n-a <= b; // 判断迷宫是否有出口\n+a <\n+b; // 判断迷宫是否有出口\n c;\n"));
    ASSERT_EQ(patch.diff.has_value(), !has_text(form.encoding, "16"));
    if (patch.diff) {
      EXPECT_EQ(patched("my file.c", bytes, *patch.diff), patch.bytes);
    }
  }
}

TEST_F(Patching, RefusesACharacterThatTheEncodingLacks) {
  EXPECT_TRUE(patch_of("a; // caf\xE9\n", "a;", "b;"));
  EXPECT_FALSE(patch_of("a; // caf\xE9\n", "a;", "迷;"));
}

TEST_F(Patching, UndoesTheRescuesInTheChangedLines) {
  const std::string source =
      "#include &lt;math.h&gt;\n#include &lt;stdio.h&gt;\nint y1 = 2;\n"
      "void main() {\n&nbsp;&nbsp;if (y1 &lt; 2) printf(\"%I64d\", 7LL);\n}\n";
  const auto program = build("a.c", source);
  std::string changed = program->recipe().source;
  replace_all(changed, "y1_ < 2", "y1_ <= 2 && y1_ > 0");
  replace_all(changed, "void_main() {", "void_main(void) {");
  EXPECT_EQ(program->varied({.source = changed})->run("", 5).output, "7");

  const Patch patch = patch_for(*program, changed).value_or(Patch());
  EXPECT_THAT(patch.changes, ElementsAre(LineChange{4,
                                                    2,
                                                    {"void main(void) {",
                                                     "&nbsp;&nbsp;if (y1 &lt;= 2 && y1 &gt; 0) "
                                                     "printf(\"%I64d\", 7LL);"}}));
  EXPECT_EQ(Program::from_bytes(patch.bytes, "a.c", program->language(), {})->run("", 5).output,
            "7");

  replace_all(changed, "return 0", "return 1");
  EXPECT_FALSE(patch_for(*program, changed)) << "that line is not the user's";
}

TEST_F(Patching, RandomDiffsApply) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    std::string before;
    std::string after;
    for (int line = 0; line < round; ++line) {
      const std::string text = fmt::format("{}\n", random.below(4));
      if (random.below(10) != 0) before += text;
      if (random.below(10) != 0) after += text;
    }
    EXPECT_EQ(with_changes(before, changed_lines(before, after)), after);
    after += round % 2 == 0 ? "end" : "end\n";
    EXPECT_EQ(patched("a\"\tb", before, unified_diff("a\"\tb", before, after)), after);
  }
}

TEST(LineChanges, MustNotOverlap) {
  EXPECT_EQ(with_changes("a\nb\n", {{2, 1, {"c"}}, {2, 0, {"d"}}}), "a\nd\nc\n");
  EXPECT_THROW(with_changes("a\nb\n", {{1, 2, {}}, {2, 1, {}}}), HarnessError);
  EXPECT_THROW(with_changes("a\nb\n", {{2, 2, {}}}), HarnessError);
}

}  // namespace
}  // namespace tempter
