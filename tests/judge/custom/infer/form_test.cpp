#include "judge/custom/grammar/grammar.h"
#include "judge/custom/infer/guess.h"
#include "tests/support/support.h"

namespace tempter::custom {
namespace {

struct InferenceExample {
  const char* truth;
  std::vector<std::string> samples;
  /// Far from the samples.
  std::vector<std::string> legal;
};

TEST(Inference, LearnsCountsAndLimitsFromSamplesAndAValidator) {
  const std::vector<InferenceExample> examples{
      {"INT(1,500,n) NEWLINE REP(n,SPACE) INT(-1000,10^9) END NEWLINE",
       {"4\n7 7 2 9\n"},
       {"1\n-1000\n", "2\n1000000000 0\n"}},
      {"INT(2,100,n) SPACE INT(1,200,m) NEWLINE REP(m) INT(1,n,a) SPACE INT(1,n,b) ASSERT(a!=b) "
       "NEWLINE END",
       {"4 4\n1 2\n3 2\n3 4\n1 4\n", "5 2\n1 5\n2 1\n"},
       {"100 1\n100 99\n"}},
      {R"(INT(1,9,t) NEWLINE REP(t) INT(1,20,n) SPACE INT(1,20,m) NEWLINE
          REP(n) REGEX("[.#]+",s) ASSERT(STRLEN(s)==m) NEWLINE END END)",
       {"2\n2 3\n.#.\n##.\n3 4\n....\n.#..\n#..#\n"},
       {"1\n1 1\n#\n", "3\n1 2\n..\n1 1\n.\n2 1\n#\n#\n"}},
      {"INT(1,300,n) NEWLINE REPI(i,n,SPACE) INT(1,n,p[i]) END NEWLINE ASSERT(UNIQUE(p))",
       {"4\n2 4 1 3\n"},
       {"1\n1\n", "6\n6 5 4 3 2 1\n"}},
      {"INT(2,1000,p) SET(d=2) WHILE(d*d<=p) ASSERT(p%d!=0) SET(d=d+1) END NEWLINE INT(0,p-1) "
       "NEWLINE",
       {"11\n5\n", "941\n142\n"},
       {"2\n0\n", "997\n996\n"}},
  };
  for (const auto& [source, samples, legal] : examples) {
    const grammar::Grammar truth(source, "truth.ctd");
    Form form = best_form(samples, {}).value_or(Form());
    probe_limits(form, samples,
                 [&](const std::string& input) { return !truth.violation_in(input); });
    const grammar::Grammar inferred(grammar_source(form), "inferred");
    for (const std::string& input : legal)
      EXPECT_FALSE(inferred.violation_in(input)) << source << input;
    Random random(1);
    for (std::size_t index = 0; index < 30; ++index) {
      const auto made = inferred.generate(grammar::growing_scale(index, 30, 1000, random), random);
      ASSERT_EQ(made.index(), 0U) << source;
      EXPECT_FALSE(truth.violation_in(std::get<std::string>(made))) << source;
    }
  }
}

TEST(Inference, WithoutAValidatorInputsMayBeSmallerThanAnySample) {
  const std::vector<std::string> samples{"4\n70 50 20 90\n", "4\n60 60 30 80\n", "5\n9 9 9 9 9\n"};
  Form form = best_form(samples, {}).value_or(Form());
  form = with_guessed_limits(form, Reach::Bold);
  const grammar::Grammar inferred(grammar_source(form), "inferred");
  EXPECT_FALSE(inferred.violation_in("1\n1\n"));
  EXPECT_TRUE(inferred.violation_in("2\n1\n"));
}

TEST(Inference, AnyBytesGiveAGrammarThatReadsThem) {
  for (const std::string sample :
       {"]^-\\ \"x\n[ \xff\n\n", "1 2 \n3  4\n", "2 1\n0 0\n", "007 -0 1.50\n"}) {
    Form form = best_form({&sample, 1}, {}).value_or(Form());
    form = with_guessed_limits(form, Reach::Bold);
    const grammar::Grammar inferred(grammar_source(form), "inferred");
    EXPECT_FALSE(inferred.violation_in(sample)) << sample;
  }
}

TEST(Inference, WordsWhoseLengthTheValidatorIgnoresStayAsLongAsTheSamples) {
  const std::vector<std::string> samples{"2\nabc\nbcdef\n", "3\nff\nabba\nc\n"};
  for (const auto& [length, is_learnt] : {std::pair("+", false), {"{1,50}", true}}) {
    const grammar::Grammar truth(
        fmt::format(R"(INT(1,9,n) NEWLINE REP(n) REGEX("[a-f]{}") NEWLINE END)", length),
        "truth.ctd");
    Form form = best_form(samples, {}).value_or(Form());
    probe_limits(form, samples,
                 [&](const std::string& input) { return !truth.violation_in(input); });
    const grammar::Grammar inferred(grammar_source(form), "inferred");
    EXPECT_FALSE(inferred.violation_in("1\naaaaa\n"));
    EXPECT_EQ(!inferred.violation_in("1\n" + std::string(50, 'a') + "\n"), is_learnt) << length;
  }
}

std::vector<std::string> guessed_inputs(const std::vector<std::string>& samples, Reach reach) {
  const grammar::Grammar guess(
      grammar_source(with_guessed_limits(best_form(samples, {}).value_or(Form()), reach)), "guess");
  std::vector<std::string> inputs;
  Random random(1);
  for (std::size_t index = 0; index < 30; ++index) {
    const auto made = guess.generate(grammar::growing_scale(index, 30, 20, random), random);
    if (made.index() == 0) inputs.push_back(std::get<std::string>(made));
  }
  return inputs;
}

constexpr const char* kTreeGrammar = R"(INT(2,1000,n) NEWLINE REPI(i,n) SET(up[i+1]=i+1) END
    REP(n-1) INT(1,n,u) SPACE INT(1,n,v) NEWLINE
      WHILE(up[u]!=u) SET(u=up[u]) END WHILE(up[v]!=v) SET(v=up[v]) END ASSERT(u!=v) SET(up[u]=v) END)";

TEST(Inference, GuessedInputsAreVariedAndKeepTheStructureOfTheSamples) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> examples{
      {kTreeGrammar, {"6\n3 1\n1 2\n2 6\n5 2\n4 1\n"}},
      {"INT(1,99,n) NEWLINE REPI(i,n,SPACE) INT(1,n,p[i]) END NEWLINE ASSERT(UNIQUE(p))",
       {"5\n2 5 1 4 3\n"}},
      {"INT(1,99,n) NEWLINE SET(a=0) REP(n,SPACE) INT(a,99,a) END NEWLINE",
       {"7\n3 3 8 12 40 41 77\n"}},
      {"INT(1,99,n) SPACE INT(1,99,q) NEWLINE REP(n,SPACE) INT(1,99) END NEWLINE REP(q) INT(1,n,l) "
       "SPACE INT(l,n) NEWLINE END",
       {"7 5\n30 11 52 9 70 11 4\n1 7\n2 2\n3 6\n5 7\n1 3\n"}},
      {R"(INT(1,99,q) NEWLINE REP(q) REGEX("push|pop",w) IF(w=="push") SPACE INT(1,99) END NEWLINE END)",
       {"6\npush 4\npush 17\npop\npush 9\npop\npop\n"}},
      {R"(WHILE(!MATCH("0")) INT(1,99) SPACE INT(1,99) NEWLINE END STRING("0 0") NEWLINE)",
       {"3 40\n17 5\n8 8\n0 0\n"}},
      {R"(INT(1,9,n) SPACE INT(1,9,m) NEWLINE SET(s=0) REP(n) REP(m) REGEX("[.#S]",c) IF(c=="S") SET(s=s+1) END END NEWLINE END ASSERT(s==1))",
       {"3 4\n.#..\n.S#.\n#...\n"}},
      {"INT(1,9,n) NEWLINE REPI(i,n) REPI(j,n,SPACE) INT(0,99,a[i,j]) ASSERT(j>=i || "
       "a[i,j]==a[j,i]) ASSERT(i!=j || a[i,j]==0) END NEWLINE END",
       {"4\n0 5 9 2\n5 0 7 7\n9 7 0 31\n2 7 31 0\n"}},
  };
  for (const auto& [source, samples] : examples) {
    const grammar::Grammar truth(source, "truth.ctd");
    const std::vector<std::string> inputs = guessed_inputs(samples, Reach::Near);
    EXPECT_GE(std::set(inputs.begin(), inputs.end()).size(), 10U) << source;
    for (const std::string& input : inputs)
      EXPECT_FALSE(truth.violation_in(input)) << source << "\n" << input;
  }
}

TEST(Inference, TheReferenceChoosesBetweenCountsThatAreEqualInTheSample) {
  const std::vector<std::string> samples{"4 4\n30 11 52 9\n"};
  for (const char* count : {"n", "m"}) {
    const grammar::Grammar truth(
        fmt::format("INT(1,99,n) SPACE INT(1,99,m) NEWLINE REP({},SPACE) INT(1,999) END NEWLINE",
                    count),
        "truth.ctd");
    const InputTest is_read = [&](const std::string& input) { return !truth.violation_in(input); };
    EXPECT_EQ(share_passing(
                  with_guessed_limits(best_form(samples, is_read).value_or(Form()), Reach::Bold),
                  is_read),
              1)
        << count;
  }
}

TEST(Structures, LargeTreesOfManyShapesAreWrittenAndShrunkAsTrees) {
  const grammar::Grammar trees(kTreeGrammar, "tree.ctd");
  Random random(1);
  std::set<int> greatest_degrees;
  const auto greatest_degree = [](const std::string& input) {
    std::map<std::string_view, int> degrees;
    int greatest = 0;
    for (const std::string_view name : split(after(input, "\n"), " \n"))
      greatest = std::max(greatest, ++degrees[name]);
    return greatest;
  };
  std::string bushy;
  for (int round = 0; round < 40; ++round) {
    const std::string tree = std::get<std::string>(trees.generate({60, {}}, random));
    greatest_degrees.insert(greatest_degree(tree));
    if (greatest_degree(tree) >= 4 && tree.size() > bushy.size()) bushy = tree;
  }
  EXPECT_TRUE(greatest_degrees.contains(2));
  EXPECT_GE(*greatest_degrees.rbegin(), 40);
  for (bool is_smaller = true; is_smaller;) {
    is_smaller =
        std::ranges::any_of(trees.smaller_forms(bushy), [&](const grammar::Candidate& make) {
          const std::string tree = make().value_or(bushy);
          return tree.size() < bushy.size() && greatest_degree(tree) >= 4 &&
                 !(bushy = tree).empty();
        });
  }
  EXPECT_THAT(bushy, testing::StartsWith("5\n"));
}

TEST(Structures, ABoundOnASumIsMetAndReached) {
  const grammar::Grammar tests(
      "INT(1,300,t) NEWLINE SET(s=0) REP(t) INT(1,5000,n) SET(s=s+n) NEWLINE "
      "REP(n,SPACE) INT(1,9) END NEWLINE END ASSERT(s<=5000)",
      "sum.ctd");
  Random random(1);
  int full = 0;
  for (int round = 0; round < 10; ++round) {
    const auto made = tests.generate(grammar::kLargest, random);
    ASSERT_EQ(made.index(), 0U);
    full += std::get<std::string>(made).size() > 10'000 ? 1 : 0;
  }
  EXPECT_GE(full, 3);
}

}  // namespace
}  // namespace tempter::custom
