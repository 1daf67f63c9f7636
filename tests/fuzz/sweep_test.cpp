#include "fuzz/sweep.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

class Sweeps : public InFolder {
 protected:
  SweepResult sweep(SweepOptions options, const Progress& progress = no_progress) const {
    options.out = path("out");
    return run_sweep(options, progress);
  }

  /// Leaves the checkpoint of a sweep that stopped at its fourth chunk.
  void stop_midway() const {
    int chunks = 0;
    EXPECT_FALSE(sweep({.max_cells = 9}, [&](double /*share*/, const std::string& /*remark*/) {
                   if (++chunks == 4) throw Interrupted();
                 }).done.complete);
  }
};

TEST_F(Sweeps, CountWhatWasCheckedWhateverTheJobs) {
  for (const int jobs : {1, 3}) {
    const Checkpoint done = sweep({.max_cells = 9, .jobs = jobs}).done;
    EXPECT_TRUE(done.complete);
    EXPECT_EQ(done.mazes, 17'392U);
    EXPECT_EQ(done.tally.cases, 852'208U);
    EXPECT_EQ(done.tally.unconfirmed(), 0U);
    EXPECT_THAT(done.tally.answered, ElementsAre(852'208, 852'208, 852'208, 852'208, 852'208, 0));
  }
}

TEST_F(Sweeps, ShardsAddUpToTheWhole) {
  Tally sum;
  for (int number = 1; number <= 5; ++number)
    sum += sweep({.max_cells = 9, .shard = {number, 5}}).done.tally;
  EXPECT_EQ(sum.cases, 852'208U);
  EXPECT_EQ(sum.yes, sweep({.max_cells = 9}).done.tally.yes);
}

TEST_F(Sweeps, NoShardIsEmpty) {
  std::uint64_t mazes = 0;
  for (int number = 1; number <= 7; ++number) {
    const std::uint64_t own = sweep({.max_cells = 4, .shard = {number, 7}}).done.mazes;
    EXPECT_GT(own, 0U);
    mazes += own;
  }
  EXPECT_EQ(mazes, 48U);
  EXPECT_EQ(tempter({"sweep", "--max-cells", "4", "--shard", "49/49"}).code, 2);
}

TEST_F(Sweeps, ResumeFromACheckpoint) {
  stop_midway();
  const SweepResult resumed = sweep({.max_cells = 9});
  EXPECT_EQ(resumed.resumed_mazes, 4096U);
  EXPECT_EQ(resumed.done.tally.cases, 852'208U);
}

TEST_F(Sweeps, DoNotTrustACheckpointThatWasChanged) {
  stop_midway();
  const fs::path file = checkpoint_files(path("out")).at(0);
  Json record = Json::parse(read(file));
  record["chunks_done"] = 16;
  write(file, record.dump());
  const SweepResult again = sweep({.max_cells = 9});
  EXPECT_THAT(again.warnings, ElementsAre(testing::FieldsAre(Warning::Kind::DamagedCheckpoint,
                                                             HasSubstr("checksum"))));
  EXPECT_EQ(again.done.tally.cases, 852'208U);
}

TEST_F(Sweeps, NameABrokenSolverInAnyPlace) {
  for (const SolverEntry& entry : kSolvers) {
    const std::vector<SolverEntry> solvers = solvers_with(entry.name, make_false_no);
    const SweepResult result = sweep({.max_cells = 9, .solvers = solvers});
    ASSERT_EQ(result.findings.size(), 1U);
    EXPECT_EQ(result.findings[0].record.signature, fmt::format("mismatch:{}:false-no", entry.name));
    EXPECT_FALSE(result.done.complete);
  }
}

TEST_F(Sweeps, CatchAnInjectedFault) {
  const Json result = tempter_json(
      {"sweep", "--max-cells", "6", "--inject", "count-cut-too-eager", "--junit", "r.xml"}, 1);
  EXPECT_THAT(result["findings"][0]["input"].get<std::string>(), StartsWith("2 2 1\n"));
  EXPECT_THAT(read("r.xml"), HasSubstr("failures=\"1\""));
}

}  // namespace
}  // namespace tempter
