#include "fuzz/generate/fixed_inputs.h"
#include "oracle/text/printer.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using Replays = InFolder;

TEST_F(Replays, TheShippedCorpusPasses) {
  const Json result = tempter_json({"replay", source_path("corpus")}, 0);
  EXPECT_GT(result["entries"], fault_catalogue().size());
}

TEST_F(Replays, ShowTheMazeAndEachSolversAnswer) {
  write("a.txt", "2 2 3\r\nsd\r\n..\r\n");
  EXPECT_THAT(
      tempter({"replay", "a.txt"}).output,
      HasSubstr("  2 2 3      S D      naive    YES\n  SD         1 2      parity   YES\n"));
}

TEST_F(Replays, CountEachCaseOnceAndBlameTheEntryThatFailed) {
  for (const char* name : {"in/a.in", "in/c.in"}) write(name, print_cases(Cases(10)));
  write("in/b.in", "2 2 3\nSD\n..\n");
  EXPECT_THAT(tempter({"replay", "in"}).output, HasSubstr("21 cases: 21 YES"));
  const Json findings =
      tempter_json({"replay", "in", "--inject", "shortest-path-only"}, 1)["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["path"], "in/b.in");
}

TEST_F(Replays, NameTheFaultAndDescribeIt) {
  write("a.in", "2 2 3\nSD\n..\n");
  EXPECT_THAT(tempter({"replay", "a.in", "--inject", "shortest-path-only"}).output,
              testing::AllOf(HasSubstr("mismatch  shortest-path-only says NO where a path exists"),
                             HasSubstr("shortest-path-only NO\n"), HasSubstr("shortest distance")));
}

TEST_F(Replays, GoOnAfterACrashAndShowItsReport) {
  for (const char* name : {"in/a.in", "in/c.in"}) write(name, "2 6 1\nSD....\n......\n");
  write("in/b.in", print_cases(sample_cases()));
  const Json result = tempter_json({"replay", "in", "--inject", "row-buffer-too-short"}, 1);
  EXPECT_EQ(result["entries"], 3);
  ASSERT_EQ(result["findings"].size(), 2U);
  EXPECT_THAT(result["findings"][1]["report"].get<std::string>(),
              testing::AllOf(HasSubstr("heap-buffer-overflow"), HasSubstr("hazard_faults.cpp")));
}

TEST_F(Replays, TakeARawArtifactAndNameABadFile) {
  write("crash-0123", std::string("\xFF\0junk", 6));
  EXPECT_EQ(tempter({"replay", "crash-0123"}).code, 0);
  write("bad.in", "2 2 1\nSD\n.\n");
  const RunResult result = tempter({"replay", "bad.in", "crash-0123"});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("bad.in:3: the row is too short"));
}

TEST_F(Replays, PassOverProseInAFolderButNotOverDamagedInput) {
  write("in/a.txt", "My cases\n2 2 1\nSD\n..\n");
  write("in/README", "These are my cases.\n");
  write("in/problem.txt",
        read(source_path("corpus/package/domjudge/problem.txt")) + print_cases(sample_cases()));
  EXPECT_EQ(tempter_json({"replay", "in"}, 0)["entries"], 1);
  EXPECT_EQ(tempter({"replay", "in/problem.txt"}).code, 2);
  write("in/torn.txt", "My cases\n2 2 1\nSD\n");
  write("in/words.in", "No case is here.\n");
  EXPECT_EQ(tempter_json({"replay", "in"}, 2)["errors"].size(), 2U);
}

TEST_F(Replays, NothingToReplayIsAnError) {
  make_folders(path("empty"));
  write("none.in", "0 0 0\n");
  for (const char* name : {"empty", "none.in", "absent"})
    EXPECT_EQ(tempter({"replay", name}).code, 2) << name;
}

TEST_F(Replays, ShrinkPrintsTheSmallestInputAndRefusesOneThatPasses) {
  write("big.in", print_cases(sample_cases()));
  EXPECT_EQ(tempter({"shrink", "big.in", "--inject", "always-no"}).output,
            "2 2 1\nSD\n..\n0 0 0\n");
  EXPECT_EQ(tempter({"shrink", "big.in", "--submission", example("unfinished.cpp")}).output,
            "2 2 1\nSD\n..\n0 0 0\n");
  EXPECT_EQ(tempter({"shrink", "big.in"}).code, 2);
}

TEST_F(Replays, ASubmissionsFindingNeedsASubmission) {
  const std::string finding =
      tempter_json({"check", example("shortest_path.cpp")}, 1)["submissions"][0]["finding"];
  EXPECT_EQ(tempter({"replay", finding}).code, 2);
  EXPECT_EQ(tempter({"replay", finding, "--submission", example("shortest_path.cpp")}).code, 1);
  EXPECT_EQ(tempter({"replay", finding, "--submission", example("accepted.cpp")}).code, 0);
}

}  // namespace
}  // namespace tempter
