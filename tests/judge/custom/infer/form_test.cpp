#include "judge/custom/infer/form.h"

#include "judge/custom/grammar/grammar.h"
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
    Form form = infer_form(samples).value_or(Form());
    probe_limits(form, samples,
                 [&](const std::string& input) { return !truth.violation_in(input); });
    const grammar::Grammar inferred(grammar_source(form, GrammarUse::Reading), "inferred");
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
  Form form = infer_form(samples).value_or(Form());
  guess_limits(form);
  const grammar::Grammar inferred(grammar_source(form, GrammarUse::Reading), "inferred");
  EXPECT_FALSE(inferred.violation_in("1\n1\n"));
  EXPECT_TRUE(inferred.violation_in("2\n1\n"));
}

TEST(Inference, AnyBytesGiveAGrammarThatReadsThem) {
  for (const std::string sample :
       {"]^-\\ \"x\n[ \xff\n\n", "1 2 \n3  4\n", "2 1\n0 0\n", "007 -0 1.50\n"}) {
    Form form = infer_form({&sample, 1}).value_or(Form());
    guess_limits(form);
    const grammar::Grammar inferred(grammar_source(form, GrammarUse::Reading), "inferred");
    EXPECT_FALSE(inferred.violation_in(sample)) << sample;
  }
}

TEST(Inference, WordsWhoseLengthTheValidatorIgnoresStayAsLongAsTheSamples) {
  const std::vector<std::string> samples{"2\nabc\nbcdef\n", "3\nff\nabba\nc\n"};
  for (const auto& [length, is_learnt] : {std::pair("+", false), {"{1,50}", true}}) {
    const grammar::Grammar truth(
        fmt::format(R"(INT(1,9,n) NEWLINE REP(n) REGEX("[a-f]{}") NEWLINE END)", length),
        "truth.ctd");
    Form form = infer_form(samples).value_or(Form());
    probe_limits(form, samples,
                 [&](const std::string& input) { return !truth.violation_in(input); });
    const grammar::Grammar inferred(grammar_source(form, GrammarUse::Reading), "inferred");
    EXPECT_FALSE(inferred.violation_in("1\naaaaa\n"));
    EXPECT_EQ(!inferred.violation_in("1\n" + std::string(50, 'a') + "\n"), is_learnt) << length;
  }
}

}  // namespace
}  // namespace tempter::custom
