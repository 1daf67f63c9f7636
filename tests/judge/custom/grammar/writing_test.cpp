#include <set>

#include "base/scan.h"
#include "judge/custom/grammar/grammar.h"
#include "tests/support/support.h"

namespace tempter::grammar {
namespace {

constexpr std::string_view kList = "INT(1,1000,n) NEWLINE REP(n,SPACE) INT(-10^9,10^9) END NEWLINE";
constexpr std::string_view kGrids = R"(
  INT(1,10,t) NEWLINE
  REP(t)
    INT(1,50,n) SPACE INT(1,50,m) NEWLINE
    REP(n) REGEX("[.#]+", row) ASSERT(STRLEN(row) == m) NEWLINE END
  END)";

std::string generated(const Grammar& grammar, const Scale& scale, Random& random) {
  const std::variant<std::string, Obstacle> made = grammar.generate(scale, random);
  return made.index() == 0 ? std::get<std::string>(made) : "";
}

std::vector<long> numbers_in(std::string_view text) {
  std::vector<long> numbers;
  for (const std::string_view word : split(text, " \n"))
    numbers.push_back(std::stol(std::string(word)));
  return numbers;
}

std::string shrunk(const Grammar& grammar, std::string input,
                   const std::function<bool(const std::string&)>& fails) {
  for (std::string before; before != input;) {
    before = input;
    for (const Candidate& make : grammar.smaller_forms(before)) {
      const std::optional<std::string> smaller = make();
      if (!smaller || !fails(*smaller)) continue;
      input = *smaller;
      break;
    }
  }
  return input;
}

TEST(GrammarWriting, CommonAssertsAreMetAtLargeSizes) {
  for (
      const char* source : {
          "INT(1,3000,n) REPI(i,n) SPACE INT(1,n,p[i]) END ASSERT(UNIQUE(p))",
          "INT(2,3000,n) REPI(i,n) SPACE INT(0,n-1,p[i]) ASSERT(p[i] != i) END",
          "INT(1,3000,n) REPI(i,n) SPACE INT(1,9000,a[i]) IF(i>0) ASSERT(a[i-1] < a[i]) END END",
          "INT(1,3000,n) SET(x=0) REP(n) SPACE INT(x+1,10^9,x) END",
          R"(INT(1,3000,n) SPACE REGEX("[a-z]*",s) ASSERT(STRLEN(s) == n))",
          "INT(2,3000,n) SPACE INT(1,3000,m) REPI(i,m) SPACE INT(1,n,a[i]) SPACE INT(1,n,b[i]) "
          "ASSERT(a[i] < b[i]) END ASSERT(UNIQUE(a,b))",
          "INT(1,9,t) SET(s=0) REP(t) SPACE INT(1,3000,n) SET(s=s+n) REP(n) SPACE INT(0,1) END END "
          "ASSERT(s <= 3000)",
          "INT(1,10^5,n) SPACE INT(1,10^5,m) ASSERT(n*m <= 10^5) REP(n) REP(m) SPACE INT(0,0) END "
          "END",
          R"x(WHILE(!ISEOF) WHILE(!MATCH("\n"),SPACE) FLOATP(-1,1,2,4,x,SCIENTIFIC) END NEWLINE END)x",
      }) {
    const Grammar grammar(source, "g.ctd");
    Random random(1);
    std::size_t longest = 0;
    for (int count = 0; count < 4; ++count) {
      const Scale scale = has_text(source, "FLOATP") ? Scale{40, {}} : kLargest;
      longest = std::max(longest, generated(grammar, scale, random).size());
    }
    EXPECT_GT(longest, 1500U) << source;
  }
}

TEST(GrammarWriting, AnAssertThatIsTooHardIsNamed) {
  const Grammar grammar("INT(1,10^9,x)\nASSERT(x*x % 1000003 == 77777^2 % 1000003)", "g.ctd");
  Random random(1);
  const Obstacle obstacle = std::get<Obstacle>(grammar.generate({1, 5}, random));
  EXPECT_EQ(obstacle.kind, Obstacle::Kind::FalseAssertion);
  EXPECT_EQ(obstacle.line, 2);
}

TEST(GrammarWriting, ASeriesStartsSmallestAndFavoursPatterns) {
  const Grammar grammar(kList, "g.ctd");
  Random random(1);
  EXPECT_EQ(generated(grammar, growing_scale(0, 300, 50, random), random), "1\n0\n");
  std::set<std::string> seen;
  for (std::size_t index = 1; index < 300; ++index) {
    std::vector<long> list =
        numbers_in(generated(grammar, growing_scale(index, 300, 50, random), random));
    list.erase(list.begin());
    if (list.size() < 10) continue;
    const std::size_t different = std::set(list.begin(), list.end()).size();
    if (different == 1) seen.insert("equal");
    if (different == 3) seen.insert("repeated");
    if (different > 8 && std::ranges::is_sorted(list)) seen.insert("rising");
    if (different > 8 && std::ranges::is_sorted(list, std::greater())) seen.insert("falling");
    if (std::ranges::min(list) == -1'000'000'000) seen.insert("least");
    if (std::ranges::max(list) == 1'000'000'000) seen.insert("most");
  }
  EXPECT_THAT(seen, ElementsAre("equal", "falling", "least", "most", "repeated", "rising"));
}

TEST(GrammarWriting, RowsMayAllBeShortAndWordsMayRepeat) {
  const Grammar grammar(R"(INT(60,60,n) NEWLINE
      REP(n) INT(1,30,k) REP(k) SPACE REGEX("[a-z]{8,15}") END NEWLINE END)",
                        "g.ctd");
  Random random(1);
  std::set<std::string> seen;
  for (int draw = 0; draw < 100; ++draw) {
    const std::string input = generated(grammar, kLargest, random);
    std::vector<std::string_view> words = split(input, " \n");
    std::erase_if(words, [](std::string_view word) { return word.size() < 8; });
    const std::size_t different = std::set(words.begin(), words.end()).size();
    if (words.size() == 60) seen.insert("one word a row");
    if (words.size() > 600) seen.insert(different < 10 ? "few words" : "many words");
  }
  EXPECT_THAT(seen, ElementsAre("few words", "many words", "one word a row"));
  const std::string least = generated(grammar, {.count = 100, .has_least_rounds = true}, random);
  EXPECT_EQ(std::ranges::count(least, ' '), 60);
}

TEST(GrammarWriting, MutantsAreLegalAndVaried) {
  const Grammar grammar(kGrids, "g.ctd");
  Random random(1);
  std::set<std::string> mutants;
  for (int count = 0; count < 200; ++count) {
    const std::string mutant = grammar.mutant("1\n2 3\n.#.\n##.\n", {}, random).value_or("");
    EXPECT_FALSE(grammar.violation_in(mutant)) << mutant;
    mutants.insert(mutant);
  }
  EXPECT_GT(mutants.size(), 80U);
}

TEST(GrammarWriting, ShrinkingKeepsCountsInStep) {
  const auto has_large_pair = [](const std::string& input) {
    const std::vector<long> list = numbers_in(input);
    return std::count_if(list.begin() + 1, list.end(), [](long x) { return x >= 1000; }) >= 2;
  };
  EXPECT_EQ(shrunk(Grammar(kList, "g.ctd"), "6\n5 123456 -7 0 98765 3\n", has_large_pair),
            "2\n1000 1000\n");
  EXPECT_EQ(shrunk(Grammar(kGrids, "g.ctd"), "2\n1 2\n.#\n3 4\n#...\n..##\n#.#.\n",
                   [](const std::string& input) { return has_text(input, "##"); }),
            "1\n1 2\n##\n");
}

TEST(GrammarWriting, EqualValuesFallTogetherInFewSteps) {
  int tries = 0;
  const auto has_large_twins = [&](const std::string& input) {
    const std::vector<long> list = numbers_in(input);
    return ++tries < 20'000 && list.size() == 3 && list[1] == list[2] && list[1] >= 600'000'001;
  };
  EXPECT_EQ(shrunk(Grammar(kList, "g.ctd"), "2\n999999999 999999999\n", has_large_twins),
            "2\n600000001 600000001\n");
}

TEST(GrammarWriting, ShrinkingAGraphRenumbersItsVertices) {
  const Grammar grammar(
      "INT(1,99,n) SPACE INT(0,99,m) NEWLINE REP(m) INT(1,n,a) SPACE INT(1,n,b) ASSERT(a!=b) "
      "NEWLINE END",
      "g.ctd");
  const auto has_two_way_edge = [](const std::string& input) {
    const std::vector<long> v = numbers_in(input);
    std::set<std::pair<long, long>> edges;
    for (std::size_t at = 2; at < v.size(); at += 2) edges.emplace(v[at], v[at + 1]);
    return std::ranges::any_of(edges, [&](auto e) { return edges.contains({e.second, e.first}); });
  };
  EXPECT_EQ(shrunk(grammar, "50 4\n3 9\n17 42\n8 1\n42 17\n", has_two_way_edge), "2 2\n1 2\n2 1\n");
}

}  // namespace
}  // namespace tempter::grammar
