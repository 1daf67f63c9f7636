#include "judge/explain/evidence.h"

#include <regex>

#include "base/scan.h"
#include "cli/report/words/evidence_text.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using enum Strength;

std::vector<std::string> ranking_of(std::vector<Evidence> evidence) {
  const RankedEvidence result = ranked(std::move(evidence));
  std::vector<std::string> rows{
      result.cause ? fmt::format("{} {}", result.cause->kind, fmt::join(result.cause->lines, ","))
                   : "none"};
  for (const Evidence& seen : result.observations) rows.push_back(seen.kind);
  return rows;
}

TEST(RankingOfEvidence, ARepairGivesWayToWhatExplainsItsLine) {
  const Evidence walk{"walk", {7, 3}, Traced};
  EXPECT_THAT(ranking_of({walk, {"repair", {7}, Repaired}}), ElementsAre("walk 7"));
  EXPECT_THAT(ranking_of({walk, {"repair", {9}, Repaired}}), ElementsAre("repair 9", "walk"));
  EXPECT_THAT(ranking_of({walk, {"repair", {9}, DoubtfulRepair}}),
              ElementsAre("walk 7,3", "repair"));
  EXPECT_THAT(ranking_of({{"file", {2}, Confirmed}, {"repair", {2}, Repaired}}),
              ElementsAre("file 2"));
}

TEST(RankingOfEvidence, OnlyWhatBearsOnTheFailingInputIsItsCause) {
  EXPECT_THAT(ranking_of({{"cut", {4}, OtherFault}, {"remark", {}, Remark}}),
              ElementsAre("none", "cut", "remark"));
  EXPECT_THAT(ranking_of({{"crash", {5}, Symptom}, {"cut", {4}, Contributes}}),
              ElementsAre("cut 4", "crash"));
  EXPECT_THAT(ranking_of({{"cut", {4}, Contributes}, {"walk", {8}, Traced}}),
              ElementsAre("walk 8,4", "cut"));
}

TEST(WordsForEvidence, ARowIsSaidOnlyWithAllItsValues) {
  const Evidence thrown{"exception", {5}, Symptom, {{"type", "Error"}, {"message", ""}}};
  EXPECT_EQ(evidence_text(thrown).headline, "line 5 throws Error");
  EXPECT_EQ(evidence_text(thrown).prose(),
            "Nothing catches the exception, so the program stops. That is where the failure shows. "
            "The fault may be in a line that ran earlier.");
  EXPECT_THAT(evidence_text({"exception", {5, 9}, Symptom, {{"message", "{line}"}}}).prose(),
              StartsWith("The message is \"{line}\". The program got there from line 9."));
}

TEST(WordsForEvidence, EveryEditHasAHeadlineAndAdvice) {
  for (int kind = 0; kind < static_cast<int>(EditKind::Template); ++kind) {
    const Repair repair{
        .edits = {{.kind = static_cast<EditKind>(kind), .before = "a", .after = "b", .line = 3}}};
    const CauseText text = evidence_text(evidence_of(repair, Verdict::WA, Repaired));
    EXPECT_THAT(text.headline, StartsWith("line 3 ")) << kind;
    EXPECT_THAT(text.sentences, ElementsAre(testing::Field(&Sentence::level, Hints::Fix))) << kind;
  }
}

TEST(WordsForEvidence, EveryLineThatIsNamedIsCarriedBackFromACopy) {
  const std::regex named_line(R"([Ll]ine \{(\w+)\})");
  for (const Wording& row : wordings()) {
    const std::string text(row.text);
    for (std::sregex_iterator found(text.begin(), text.end(), named_line);
         found != std::sregex_iterator(); ++found)
      EXPECT_THAT(found->str(1), testing::AnyOf(testing::EndsWith("line"), "last", "second"))
          << text;
  }
  Evidence evidence{.lines = {2},
                    .values = {{"test_line", 3}, {"more_lines", {1, 3}}, {"steps", 3}},
                    .parts = {{.lines = {3}}}};
  carry_back(evidence, {0, 1, 1, 2});
  EXPECT_THAT(evidence.lines, ElementsAre(1));
  EXPECT_EQ(evidence.values.dump(), R"({"test_line":2,"more_lines":[1,2],"steps":3})");
  EXPECT_THAT(evidence.parts[0].lines, ElementsAre(2));
}

}  // namespace
}  // namespace tempter
