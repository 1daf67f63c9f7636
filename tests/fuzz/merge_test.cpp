#include "fuzz/merge.h"

#include "fuzz/sweep.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Merges : public InFolder {
 protected:
  /// Sweeps into `folder`, and then stores the shard as if `build` had saved it at `time`.
  void sweep(const std::string& folder, Shard shard, const std::string& build, std::int64_t time,
             std::span<const SolverEntry> solvers = kSolvers) const {
    const SweepOptions options{
        .out = path(folder), .max_cells = 6, .shard = shard, .solvers = solvers};
    Checkpoint done = run_sweep(options, no_progress).done;
    done.build = build;
    done.saved_at = time;
    store_checkpoint(path(folder), done);
  }

  MergeResult merge(const std::vector<std::string>& folders, const std::string& out) const {
    std::vector<fs::path> sources(folders.size());
    std::ranges::transform(folders, sources.begin(), [&](const auto& name) { return path(name); });
    return merge_campaigns(sources, path(out));
  }

  const std::vector<SolverEntry> broken = solvers_with("parity", make_false_no);
};

TEST_F(Merges, AnOldCompleteShardDoesNotHideANewerFailure) {
  sweep("old", {}, "a", 1);
  sweep("new", {}, "b", 2, broken);
  for (const MergeResult& result :
       {merge({"old", "new"}, "one"), merge({"new", "old"}, "two"), merge({"new"}, "old")}) {
    EXPECT_THAT(result.sweeps.at(0).missing, ElementsAre(1));
    EXPECT_THAT(result.sweeps.at(0).failed, ElementsAre(1));
  }
}

TEST_F(Merges, OnlyAnotherBuildMakesAFailureGood) {
  sweep("failed", {}, "a", 1, broken);
  sweep("lucky", {}, "a", 2);
  sweep("mended", {}, "b", 3);
  EXPECT_THAT(merge({"failed", "lucky"}, "out").sweeps.at(0).missing, ElementsAre(1));
  EXPECT_THAT(merge({"mended"}, "out").sweeps.at(0).missing, IsEmpty());
}

TEST_F(Merges, ShardsOfTwoBuildsAreNoCompleteSweep) {
  sweep("first", {1, 2}, "a", 1);
  sweep("second", {2, 2}, "b", 2);
  const MergeResult mixed = merge({"first", "second"}, "out");
  EXPECT_THAT(mixed.sweeps.at(0).missing, ElementsAre(1));
  EXPECT_EQ(mixed.sweeps.at(0).mazes, 504U);
  EXPECT_THAT(mixed.warnings, ElementsAre(testing::FieldsAre(Warning::Kind::ShardOfAnotherBuild,
                                                             HasSubstr("shard-1-of-2"))));
  sweep("again", {1, 2}, "b", 3);
  EXPECT_THAT(merge({"again"}, "out").sweeps.at(0).missing, IsEmpty());
}

TEST_F(Merges, NoPathReachesAShell) {
  SKIP_WITHOUT_LIBFUZZER();
  // Were a shell to read any of these names, it would fail or make a file called `made`.
  const std::string odd = " '$(touch made)'; touch made";
  write("from" + odd + "/a.in", "2 2 3\nSD\n..\n");
  make_folders(path("tmp" + odd));
  make_folders(path("bin" + odd));
  for (const char* name : {"tempter", "tempter-launch", "tempter-fuzz-solvers"})
    fs::copy_file(helper_program(name), path("bin" + odd) / name);
  for (const std::string& out : {std::string("my merged"), std::string("c; d"), "out" + odd}) {
    Command command = tempter_command({"merge", "from" + odd, "--out", out});
    command.arguments[0] = path("bin" + odd) / "tempter";
    command.environment = {"PATH=/usr/bin:/bin", "TMPDIR=" + path("tmp" + odd).string()};
    command.limits.wall_seconds = 60;
    const RunResult result = run(command);
    EXPECT_TRUE(result.succeeded()) << result.errors;
    EXPECT_EQ(contents(out + "/corpus").size(), 1U);
  }
  EXPECT_FALSE(fs::exists(path("made")));
}

}  // namespace
}  // namespace tempter
