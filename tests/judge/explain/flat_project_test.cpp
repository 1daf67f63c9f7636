#include "judge/explain/flat_project.h"

#include "base/scan.h"
#include "judge/run/build.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using FlatProjects = InFolder;

TEST_F(FlatProjects, AChangeGoesBackToItsOwnFileAndLine) {
  write("p/a.c",
        "#include <stdio.h>\n#include \"w.h\"\nint main() { printf(\"%d\", walk() + 10); }\n");
  write("p/w.h", "int walk();\n");
  write("p/w.c", "#include \"w.h\"\r\n\r\nint walk() { return 1; }\r\n");
  const SubmissionList list = collect_submissions({path("p")});
  const std::optional<FlatProject> flat = FlatProject::of(list.programs.at(0));
  if (!flat) FAIL();
  const std::string joined = flat->submission().code;
  EXPECT_EQ(built_submission(flat->submission(), {})->run("", 5).output, "11");

  std::string changed = joined;
  replace_all(changed, "return 1", "return 2");
  replace_all(changed, "+ 10", "+ 20");
  const ProjectPatch patch =
      flat->patch_with(changed_lines(joined, changed)).value_or(ProjectPatch());
  ASSERT_EQ(patch.files.size(), 2U);
  EXPECT_EQ(patch.files[1].first, path("p/w.c"));
  EXPECT_EQ(patch.files[1].second.changes.at(0).first, 3);
  EXPECT_EQ(patch.files[1].second.bytes, "#include \"w.h\"\r\n\r\nint walk() { return 2; }\r\n");
  EXPECT_EQ(built_submission(patch.changed, {})->run("", 5).output, "22");
  // The header's only line, and the line of w.c that follows it.
  EXPECT_FALSE(flat->patch_with({{1, 2, {}}}));
}

TEST_F(FlatProjects, JavaGetsItsImportsFirstAndOnePublicClass) {
  write("p/Main.java",
        "package p;\npublic class Main { public static void main(String[] a) { new Maze(); } }\n");
  write("p/Maze.java", "package p;\nimport java.util.*;\npublic class Maze {}\n");
  const SubmissionList list = collect_submissions({path("p")});
  const std::optional<FlatProject> flat = FlatProject::of(list.programs.at(0));
  if (!flat) FAIL();
  EXPECT_THAT(split(flat->submission().code, "\n").size(), 3U);
  EXPECT_THAT(flat->submission().code,
              testing::AllOf(StartsWith("import"), HasSubstr("\n class Maze")));
  EXPECT_EQ(flat->place_of(1).line, 2);
  EXPECT_EQ(flat->file_name(flat->place_of(3).file), path("p/Maze.java"));
}

}  // namespace
}  // namespace tempter
