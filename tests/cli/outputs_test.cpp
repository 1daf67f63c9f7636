// No output costs a user a file.
#include "cli/commands/outputs.h"

#include "tests/judge/custom/sum_problem.h"

namespace tempter {
namespace {

class SafeOutputs : public OwnProblem {
 protected:
  SafeOutputs() {
    write("tests/1.in", "7 2\n");
    write("tests/1.ans", "9\n");
    write("class/ann.c", adder("a + b"));
    write("class/bob.c", adder("a - b"));
  }

  RunResult check(std::vector<std::string> words) const {
    words.insert(words.begin(), "check");
    words.insert(words.end(), {"--no-explain", "--problem", "tests"});
    return tempter(words);
  }
};

TEST_F(SafeOutputs, NoReportReplacesAFileOfTheUsers) {
  write("essay.html", "<p>mine</p>");
  fs::create_symlink("class/ann.c", path("link.html"));
  const auto before = contents(".");
  for (const char* option : {"--html", "--csv", "--junit", "--sarif"}) {
    for (const char* name :
         {"class/ann.c", "class/bob.c", "tests/1.ans", "essay.html", "link.html"}) {
      const RunResult run = check({option, name, "class/bob.c"});
      EXPECT_EQ(run.code, 2) << option << name;
      EXPECT_THAT(run.errors, HasSubstr("would overwrite"));
    }
  }
  EXPECT_EQ(contents("."), before);
}

TEST_F(SafeOutputs, AClassKeepsItsPageWhenOneStudentIsCheckedAgain) {
  for (int round = 0; round < 2; ++round)
    EXPECT_EQ(check({"class", "--html", "a.html", "--csv", "a.csv", "--junit", "a.xml", "--sarif",
                     "a.sarif"})
                  .code,
              1);
  for (const auto& [option, name] : {std::pair("--html", "a.html"), std::pair("--csv", "a.csv")}) {
    EXPECT_THAT(check({"class/ann.c", option, name}).errors, HasSubstr("reports on a class"));
    EXPECT_THAT(read(name), HasSubstr("bob.c"));
  }
}

TEST_F(SafeOutputs, AFeedbackPageReplacesOnlyItsOwnProgramsPage) {
  write("other/ann.c", adder("0"));
  check({"class", "--feedback", "pages"});
  const auto before = contents("pages");
  check({"other/ann.c", "--feedback", "pages"});
  check({"class/bob.c", "--feedback", "pages"});
  EXPECT_EQ(contents("pages").size(), 3U);
  EXPECT_EQ(read("pages/ann.c.html"), before.at("ann.c.html"));
}

TEST_F(SafeOutputs, OnlyTemptersOwnResultsAreClearedAway) {
  check({"class/bob.c", "--out", "."});
  write("results/0123456789abcdef.result", "mine");
  const auto before = contents("results");
  for (const fs::path& file : files_below(path("results")))
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::days(100));
  check({"class/ann.c", "--out", ".", "--seed", "1"});
  EXPECT_EQ(read("results/0123456789abcdef.result"), "mine");
  EXPECT_TRUE(std::ranges::any_of(
      before, [&](const auto& file) { return !fs::exists(path("results/" + file.first)); }));
}

TEST_F(SafeOutputs, ARepairKeepsTheModeAndNeverAnEditOfTheUsers) {
  const fs::path source = write("a.c", "first");
  fs::permissions(source, fs::perms::owner_read | fs::perms::owner_write);
  RepairFile(source).write("repaired");
  EXPECT_EQ(read("a.c"), "repaired");
  EXPECT_EQ(fs::status(source).permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const RepairFile file(source);
  write("a.c", "typed meanwhile");
  EXPECT_THAT(error_from<InputError>([&] { file.write("late"); }), HasSubstr("a.fixed.c"));
  EXPECT_EQ(read("a.c"), "typed meanwhile");
  EXPECT_EQ(read("a.fixed.c"), "late");
}

}  // namespace
}  // namespace tempter
