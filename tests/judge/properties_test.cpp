#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <numeric>
#include <sstream>

#include "base/line_diff.h"
#include "base/scan.h"
#include "base/shrinker.h"
#include "base/store/findings.h"
#include "judge/custom/grammar/grammar.h"
#include "judge/custom/outputs.h"
#include "judge/intake/archive.h"
#include "judge/intake/source_file.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

/// Empty if the property holds, and otherwise RapidCheck's report.
std::string counterexample_to(const std::function<void()>& property, int tries = 200) {
  rc::detail::TestListenerAdapter silence;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(),
                                rc::detail::TestParams{.seed = 1, .maxSuccess = tries}, silence);
  std::ostringstream report;
  if (!result.template is<rc::detail::SuccessResult>())
    rc::detail::printResultMessage(result, report);
  return report.str();
}

std::string text_over(const std::string& letters) {
  return *rc::gen::container<std::string>(rc::gen::elementOf(letters));
}

TEST(Rules, AFalseOneIsRefuted) {
  EXPECT_THAT(counterexample_to([] { RC_ASSERT(!has_text(text_over("ab"), "ba")); }),
              HasSubstr("ba"));
}

TEST(Rules, WhatAGrammarWritesMutatesOrShrinksItAlsoReads) {
  const std::vector<std::string> parts{
      "INT(-5,10^12)",
      "FLOATP(0,1,1,3)",
      "REGEX(\"[ab]{1,4}c?\")",
      "INT(0,n,x) SPACE INT(x,n)",
      "REPI(i,n,SPACE) INT(1,n,p[i]) END ASSERT(UNIQUE(p)) UNSET(p)",
      "WHILE(MATCH(\"x\")) STRING(\"x\") END"};
  EXPECT_EQ(
      counterexample_to(
          [&] {
            std::string source = "INT(1,20,n) NEWLINE ";
            for (const std::string& part : *rc::gen::resize(
                     5, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(parts))))
              source += part + " NEWLINE ";
            const grammar::Grammar grammar(source, "g.ctd");
            Random random(*rc::gen::arbitrary<std::uint64_t>());
            const auto written = grammar.generate({*rc::gen::inRange(0, 30), {}}, random);
            RC_PRE(written.index() == 0);
            const std::string& input = std::get<std::string>(written);
            std::vector<std::string> made{input, grammar.mutant(input, {}, random).value_or(input)};
            for (const grammar::Candidate& make : grammar.smaller_forms(input)) {
              if (random.percent(5)) made.push_back(make().value_or(input));
            }
            for (const std::string& each : made) RC_ASSERT(!grammar.violation_in(each));
          },
          60),
      "");
}

TEST(Rules, AShrunkInputIsLegalNoLargerAndStillFails) {
  EXPECT_EQ(
      counterexample_to([] {
        const auto failing =
            *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 50)));
        const auto sum = [](const std::vector<int>& cases) {
          return std::accumulate(cases.begin(), cases.end(), 0);
        };
        const int enough = *rc::gen::inRange(1, sum(failing) + 1);
        const ShrinkMoves<int> moves{
            [](int one) { return one > 1 ? std::vector{one / 2, one - 1} : std::vector<int>(); },
            [](int, bool) { return std::vector<int>(); }};
        const std::vector<int> shrunk = Shrinker<int>(moves, [&](const auto& cases) {
                                          return sum(cases) >= enough;
                                        }).shrink(failing);
        RC_ASSERT(sum(shrunk) >= enough && sum(shrunk) <= sum(failing) &&
                  shrunk.size() <= failing.size());
        RC_ASSERT(std::ranges::min(shrunk) >= 1);
        RC_ASSERT(shrunk.size() > kShortSequence || sum(shrunk) == enough);
      }),
      "");
}

TEST(Rules, OutputsAreAlikeJustIfTheirTokensAre) {
  const auto tokens = [](std::string_view text) {
    std::vector<std::string_view> words = split(text, " \r\n");
    std::erase(words, "");
    return words;
  };
  EXPECT_EQ(counterexample_to([&] {
              const std::string expected = text_over("1a \r\n");
              std::string output = expected;
              output.insert(*rc::gen::inRange<std::size_t>(0, output.size() + 1), 1,
                            *rc::gen::elementOf(std::string("1 \n")));
              RC_ASSERT((custom::compare_tokens(expected, output, {}).flaw == OutputFlaw::None) ==
                        (tokens(expected) == tokens(output)));
            }),
            "");
}

TEST(Rules, AStoredFindingComesBackWhole) {
  EXPECT_EQ(counterexample_to(
                [] {
                  const ScratchFolder out;
                  Finding finding{.kind = text_over("a./"),
                                  .signature = text_over("ab:/"),
                                  .input = *rc::gen::arbitrary<std::string>(),
                                  .original = *rc::gen::arbitrary<std::string>(),
                                  .seed = *rc::gen::arbitrary<std::uint64_t>()};
                  store_finding(out.path(), finding);
                  const Finding stored = load_findings(out.path()).findings.at(0);
                  RC_ASSERT(std::tie(stored.kind, stored.signature, stored.input, stored.original,
                                     stored.seed) == std::tie(finding.kind, finding.signature,
                                                              finding.input, finding.original,
                                                              finding.seed));
                },
                20),
            "");
}

TEST(Rules, AnyBytesAreASourceThatIsWrittenBackAsItWas) {
  EXPECT_EQ(counterexample_to([] {
              const std::string bytes = "//" + text_over("a\\\r\n\x81\xA4\xB0\xC3\xFF");
              const SourceFile file(bytes);
              RC_ASSERT(file.bytes_with(file.lines()) == bytes);
            }),
            "");
}

TEST(Rules, WhatIsZippedIsUnpacked) {
  EXPECT_EQ(counterexample_to(
                [] {
                  const ScratchFolder scratch;
                  const std::string name = "é/a" + text_over("ab ") + ".c";
                  const auto content = *rc::gen::arbitrary<std::string>();
                  write_zip(scratch.path() / "a.zip", {{name, content}});
                  ArchiveBudget budget;
                  const ArchiveEntry entry =
                      unpack_archive(scratch.path() / "a.zip", scratch.path(), budget, "").at(0);
                  RC_ASSERT(entry.name == name && read_file(entry.file) == content);
                },
                40),
            "");
}

TEST(Rules, TheChangedLinesTurnOneTextIntoTheOther) {
  EXPECT_EQ(counterexample_to(
                [] {
                  const std::string before = text_over("ab\n");
                  const std::string after = text_over("ab\n");
                  RC_ASSERT(with_changes(before, changed_lines(before, after)) ==
                            with_changes(after, {}));
                },
                40),
            "");
}

}  // namespace
}  // namespace tempter
