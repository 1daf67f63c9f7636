#include "base/store/findings.h"
#include "fuzz/store/checkpoint.h"
#include "fuzz/store/corpus.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using Store = InFolder;

Finding a_finding(const std::string& input) {
  return {.kind = kMismatch,
          .signature = "mismatch:a:false-no",
          .message = "a is wrong",
          .input = input,
          .original = "original",
          .seed = 7};
}

TEST_F(Store, KeepsTheShortestInputOfEachSignature) {
  for (const char* input : {"longer", "short", "longest"}) {
    Finding finding = a_finding(input);
    store_finding(path("out"), finding);
  }
  const StoredFindings stored = load_findings(path("out"));
  ASSERT_EQ(stored.findings.size(), 1U);
  EXPECT_EQ(stored.findings[0].input, "short");
  EXPECT_EQ(stored.findings[0].original, "original");
  EXPECT_EQ(stored.findings[0].seed, 7U);
}

TEST_F(Store, ADamagedOrNewerFindingIsNamedAndNeverOverwritten) {
  for (const auto& [file, content, message] :
       {std::tuple("finding.json", "{\"format\": 1, \"ki", "is damaged"),
        std::tuple("finding.json", "{\"format\": 2}", "upgrade Tempter"),
        std::tuple("input.txt", "changed", "is damaged")}) {
    fs::remove_all(path("out"));
    Finding finding = a_finding("input");
    store_finding(path("out"), finding);
    const fs::path spoilt = write(fs::path(finding.folder) / file, content);
    store_finding(path("out"), finding);
    const StoredFindings stored = load_findings(path("out"));
    EXPECT_EQ(stored.findings.size(), 1U);
    EXPECT_THAT(stored.damaged,
                ElementsAre(testing::AllOf(StartsWith(spoilt.string()), HasSubstr(message))));
    EXPECT_EQ(read(spoilt), content);
  }
}

TEST_F(Store, ASecondUserOfAFolderIsRefusedUntilTheFirstIsGone) {
  const auto lock = [&] { return lock_output(path("out"), "campaign"); };
  {
    const Descriptor held = lock();
    EXPECT_THAT(error_from<InputError>(lock), HasSubstr("is in use by another campaign"));
  }
  EXPECT_TRUE(lock());
}

// tests/data/format-1 was written by the first release. It must open in every later one.
TEST_F(Store, FormatOneStillOpens) {
  const fs::path old = source_path("tests/data/format-1");
  const StoredFindings stored = load_findings(old);
  EXPECT_THAT(stored.damaged, IsEmpty());
  EXPECT_EQ(stored.findings.size(), 3U);
  EXPECT_EQ(load_checkpoint(checkpoint_files(old).at(0)).tally.cases, 852'208U);
  EXPECT_EQ(tempter_json({"replay", old, "--inject", "count-cut-too-eager"}, 1)["errors"],
            Json::array());
  EXPECT_EQ(tempter({"replay", old / "findings", "--submission", example("unfinished.cpp")}).code,
            1);
}

}  // namespace
}  // namespace tempter
