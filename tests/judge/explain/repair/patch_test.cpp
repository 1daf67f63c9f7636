#include "tests/judge/explain/repair/repairing.h"

namespace tempter {
namespace {

Edit edit_of(std::vector<Change> changes) { return {.changes = std::move(changes)}; }

TEST(RepairPatch, ABodyThatGrowsGetsTheAuthorsBraces) {
  const std::string source =
      "int a,b;\nint main()\n{\n\twhile(a)\n\t{\n\t\tif(b)\n\t\t\ta=1; // why\n\t}\n}\n";
  const OutlinedProgram allman("a.c", source);
  const Node& body = allman.statement("a=1");
  const EditList list(allman.outline);
  EXPECT_EQ(
      allman.with({edit_of({behind(body, list.if_statement("a == b - -1", "b = 0"))}),
                   edit_of({before(body, list.statement("b = ' '"))})}),
      changed(source, "\t\t\ta=1; // why\n",
              "\t\t{\n\t\t\tb=' ';\n\t\t\ta=1; // why\n\t\t\tif(a==b- -1)\n\t\t\t\tb=0;\n\t\t}\n"));

  const OutlinedProgram one_line("a.c", "int a;\nint main() {\n  if (a) a = 1;\n}\n");
  EXPECT_THAT(one_line.with({edit_of({behind(one_line.statement("a = 1"), "return 0;")})}),
              HasSubstr("\n  if (a) { a = 1; return 0; }\n"));
}

TEST(RepairPatch, AMovedStatementTakesItsNewIndentation) {
  const OutlinedProgram python(
      "a.py", "a = 0\nfor i in (1, 2):\n  if a:\n    a += 1\n  a -= 1\nprint(a)\n");
  const Node& moved = python.statement("if a");
  const Edit move = edit_of(
      {removing(moved), before(python.statement("print"), unindented(python.outline, moved))});
  const Patched text = patched(python.outline, style_of(python.outline), {move}, {0});
  EXPECT_EQ(text.source, "a = 0\nfor i in (1, 2):\n  a -= 1\nif a:\n  a += 1\nprint(a)\n");
  EXPECT_THAT(text.original_lines, ElementsAre(0, 1, 2, 5, 6, 6, 6, 7));

  const Edit emptying = edit_of({removing(python.statement("a += 1"))});
  EXPECT_THAT(python.with({emptying}), HasSubstr("  if a:\n    pass\n"));
  EXPECT_TRUE(overlap(move, emptying));
  EXPECT_FALSE(overlap(move, edit_of({removing(python.statement("a -= 1"))})));
}

}  // namespace
}  // namespace tempter
