#include "judge/run/program.h"

#include <elf.h>

#include "base/errors.h"
#include "judge/explain/outline/outline.h"
#include "judge/languages/c_family/c_family.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using RescueKind = Rescue::Kind;

class Building : public InFolder {};

std::string java_class(std::string_view head, std::string_view body, std::string_view rest = "") {
  return fmt::format("{} {{ public static void main(String[] a) throws Exception {{ {} }} {} }}\n",
                     head, body, rest);
}

TEST_F(Building, TheOutputCapGrowsWithTheExpectedOutput) {
  const auto program = build(
      "a.c", "#include <stdio.h>\nint main() { for (int i = 0; i < 270000; ++i) puts(\"YES\"); }");
  EXPECT_EQ(program->run("", 5).ending, Ending::OutputLimit);
  const std::size_t expected = std::size_t{4} * 270'000;
  const RunResult run = program->run("", 5, expected);
  EXPECT_TRUE(run.succeeded());
  EXPECT_EQ(run.output.size(), expected);
}

TEST_F(Building, JavaRunsTheClassThatReadsTheInputAndNotItsHelpers) {
  const auto program = build(
      "amy.java", java_class("class AReader", "next();",
                             "static int next() throws Exception { return System.in.read(); }") +
                      java_class("class BTest", "Solution.show(1L << 40);") +
                      java_class("class Solution", "show(AReader.next());",
                                 "static void show(long n) { System.out.print(n); }") +
                      java_class("class ZDemo", "System.out.print(0.5);"));
  EXPECT_EQ(program->run("A", 20).output, "65");
  EXPECT_THAT(program->rescues(), ElementsAre(Rescue{RescueKind::EntryClassNotMain, "Solution"}));
}

TEST_F(Building, JavaTakesAChineseClassAndItsErrorsNameTheUsersFile) {
  const auto program = build("amy.java", java_class("public class 迷宫", "a[0] = null;"));
  EXPECT_THAT(program->rescues(), ElementsAre(Rescue{RescueKind::PublicClassNotMain, "迷宫"}));
  EXPECT_THAT(program->run("", 20).errors, HasSubstr("迷宫.main(amy.java:1)"));
}

TEST_F(Building, AJavaVariantKeepsItsEntryAndTakesMoreFiles) {
  const auto program = build("a.java", java_class("public class Main", ""));
  EXPECT_THAT(program->rescues(), IsEmpty());
  const std::string extra = java_class("class Extra", "System.out.print(2);");
  const auto varied =
      program->varied({.source = java_class("public class Main", "Extra.main(a); Extra.main(a);"),
                       .flags = {"Extra.java"},
                       .files = {{"Extra.java", extra}}});
  EXPECT_EQ(varied->run("", 20).output, "22");
}

TEST_F(Building, PythonsErrorsNameTheUsersFile) {
  const auto program = build("amy.py", "x = 1\nprint(x // 0)\n");
  EXPECT_THAT(program->run("", 20).errors, HasSubstr("File \"amy.py\", line 2"));
  EXPECT_EQ(program->varied({.source = "print(3)"})->run("", 20).output, "3\n");
  EXPECT_EQ(program->varied({.files = {{"b.py", "print(4)"}}, .entry = "b.py"})->run("", 20).output,
            "4\n");
}

TEST_F(Building, PythonMayAskForAnEndlessStack) {
  const auto program = build("a.py",
                             "import resource as r\n"
                             "r.setrlimit(r.RLIMIT_STACK, (r.RLIM_INFINITY, r.RLIM_INFINITY))\n"
                             "print('YES')\n");
  EXPECT_EQ(program->run("", 20).output, "YES\n");
}

// gcc 12 takes it as it is, and gcc 14 needs rescues.
TEST_F(Building, OldCIsTaken) {
  const auto program = build("a.c",
                             "#include <stdio.h>\nn;\nsize(x) { return abs(x); }\n"
                             "main() { char line[9]; gets(line); n = atoi(line); "
                             "printf(\"%d\", size(n)); return 0; }\n");
  EXPECT_EQ(program->run("-3\n", 5).output, "3");
  EXPECT_EQ(program->variant({"-includeshims/gets.h"})->run("-4\n", 5).output, "4");
}

TEST_F(Building, NewCppBuildsWithoutANoteAndItsOwnErrorIsShown) {
  const std::string head = "#include <bit>\n#include <cstdio>\nint main() { ";
  const auto program = build("a.cpp", head + R"(printf("&lt;%d", std::popcount(7uz)); })");
  EXPECT_EQ(program->run("", 5).output, "&lt;3");
  EXPECT_THAT(program->rescues(), IsEmpty());
  EXPECT_TRUE(outline_of(*program));
  EXPECT_THAT([&] { build("b.cpp", head + "return std::popcount(7u) + missing; }"); },
              testing::ThrowsMessage<InputError>(
                  testing::AllOf(HasSubstr("'missing'"), Not(HasSubstr("'popcount'")))));
}

TEST_F(Building, CppThatBuildsInBothStandardsKeepsTheOlder) {
  EXPECT_EQ(build("a.cpp", "int main() { return __cplusplus / 100 % 100; }")->run("", 5).code, 17);
}

TEST(Rescues, Gcc14sErrorsAboutOldCAreWaived) {
  const Recipe failed{.compiler = "gcc", .file_name = "main.c"};
  const std::vector<Recipe> next = c_family_repairs(
      failed, "main.c:2:1: error: type defaults to 'int' in declaration of 'n' [-Wimplicit-int]\n");
  ASSERT_EQ(next.size(), 1U);
  EXPECT_THAT(next[0].flags, ElementsAre("-fpermissive"));
  EXPECT_THAT(c_family_repairs(failed, "main.c:2:1: error: expected ';'\n"), IsEmpty());
}

TEST_F(Building, ASanitizerBuildDoesNotDependOnFixedAddresses) {
  const auto sanitized = build("a.c", "int main() {}")->variant({"-fsanitize=address"});
  EXPECT_EQ(read_file(sanitized->executable()).at(EI_NIDENT), ET_EXEC);
  Command command = sanitized->command(path(""), 20);
  command.fixed_addresses = false;
  EXPECT_TRUE(run(command).succeeded());
}

}  // namespace
}  // namespace tempter
