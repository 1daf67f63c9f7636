#include "base/scan.h"
#include "tests/explain/repair/repairing.h"

namespace tempter {
namespace {

using FixCommand = InFolder;

TEST_F(FixCommand, PrintsADiffOfTheUsersOwnBytesAndLeavesTheFile) {
  std::string right = read_file(source_path("corpus/styles/global_counter.c"));
  replace_all(right, "\n", "\r\n");
  const std::string wrong = changed(right, "dots < seconds", "dots <= seconds");
  write("amy.c", wrong);

  const RunResult fixed = tempter({"fix", "amy.c", "--write", "fixed.c", "--time", "500",
                                   "--max-side", "4", "--time-limit", "10"});
  EXPECT_EQ(fixed.code, 0) << fixed.errors;
  EXPECT_EQ(read("fixed.c"), right);
  EXPECT_EQ(read("amy.c"), wrong);
  EXPECT_THAT(fixed.output, StartsWith("--- amy.c"));
  EXPECT_THAT(fixed.output, HasSubstr("|| dots < seconds - 1) {\r\n"));
  EXPECT_THAT(fixed.errors, HasSubstr("amy.c  WA  line 49 needs another operator"));
}

TEST_F(FixCommand, SaysWhenThereIsNoRepair) {
  write("silent.py", "pass\n");
  const Json silent = tempter_json({"fix", "silent.py", "--write", "fixed.py"}, 1);
  EXPECT_EQ(silent["verdict"], "WA");
  EXPECT_TRUE(silent["repair"].is_null());
  EXPECT_FALSE(fs::exists(path("fixed.py")));

  write("broken.c", "int main( {\n");
  const RunResult broken = tempter({"fix", "broken.c"});
  EXPECT_EQ(broken.code, 1);
  EXPECT_EQ(broken.output, "");
  EXPECT_THAT(broken.errors, HasSubstr("CE  does not compile"));

  const RunResult folder = tempter({"fix", "."});
  EXPECT_EQ(folder.code, 2);
  EXPECT_THAT(folder.errors, HasSubstr("holds 2 programs"));
}

}  // namespace
}  // namespace tempter
