#include "tests/support/support.h"

namespace tempter {
namespace {

class SubmissionSweeps : public InFolder {
 protected:
  Json sweep(const fs::path& file, const char* shard, int status) const {
    return tempter_json({"sweep", "--submission", file, "--max-cells", "6", "--shard", shard},
                        status);
  }
};

TEST_F(SubmissionSweeps, ShardsOfARightProgramMergeApartFromTheSolvers) {
  EXPECT_EQ(sweep(example("accepted.c"), "1/2", 0)["complete"], true);
  tempter({"sweep", "--max-cells", "6", "--shard", "2/2"});
  const auto merged = [&] {
    return tempter_json({"merge", "tempter-out", "--out", "all"}, 0)["sweeps"];
  };
  for (const Json& each : merged()) EXPECT_EQ(each["complete"], false);

  sweep(example("accepted.c"), "2/2", 0);
  const Json whole = merged().at(1);
  EXPECT_EQ(whole["complete"], true);
  EXPECT_EQ(whole["cases"], 1008 * 49);
}

TEST_F(SubmissionSweeps, AFailureThatCheckNeverTriesIsFoundShrunkAndStored) {
  write("a.cpp",
        accepted_with("puts(yes", "if (n == 3 && t == 41 && wall == 3) yes = true;\nputs(yes"));
  const Json result = sweep("a.cpp", "1/1", 1);
  EXPECT_EQ(result["complete"], false);
  EXPECT_THAT(result["findings"][0]["input"].get<std::string>(), StartsWith("3 2 41\n"));
  EXPECT_EQ(tempter({"replay", result["findings"][0]["path"], "--submission", "a.cpp"}).code, 1);
}

}  // namespace
}  // namespace tempter
