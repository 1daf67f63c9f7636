#include "base/random.h"
#include "oracle/prove/evaluate.h"
#include "oracle/prove/prover.h"
#include "tests/support/random_rule.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

std::int64_t constant(const std::string& text) { return evaluate(parse_rule(text), {}).value.low; }

// NOLINTBEGIN: the compiler is the reference here, so these are written as carelessly as C allows.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
#define EXPECT_AS_IN_C(expression) EXPECT_EQ(constant(#expression), (expression))
TEST(Rule, HasTheValueThatItHasInC) {
  using std::abs, std::max, std::min;
  EXPECT_AS_IN_C(-7 % 2);
  EXPECT_AS_IN_C(7 % -2);
  EXPECT_AS_IN_C(-7 / 2);
  EXPECT_AS_IN_C(-7 & 1);
  EXPECT_AS_IN_C(6 & 2 == 2);
  EXPECT_AS_IN_C(1 | 6 ^ 3 & 5);
  EXPECT_AS_IN_C(10 - 3 - 2 * 2);
  EXPECT_AS_IN_C(1 << 2 + 1);
  EXPECT_AS_IN_C(-9 >> 1);
  EXPECT_AS_IN_C(0 ? 1 : 0 ? 2 : 3);
  EXPECT_AS_IN_C(1 || 0 && 0);
  EXPECT_AS_IN_C(!5 + ~5 - -5);
  EXPECT_AS_IN_C(010 + 0x1F);
  EXPECT_AS_IN_C(max(abs(-4), min(9, 3)));
}
#pragma GCC diagnostic pop
// NOLINTEND

std::string refusal_of(const std::string& text) {
  return error_from<InputError>([&] { prove(parse_rule(text), 1, 9); });
}

TEST(Rule, AMistakeIsPointedAt) {
  EXPECT_EQ(
      refusal_of("n*m-walls<=t"),
      "rule, column 5: unknown name 'walls'; a rule has n m t wall sx sy dx dy x y step and "
      "abs, min, max, mod.\nSay what it means with --let 'walls=EXPR', as in --let 'left=t-step'\n"
      "  n*m-walls<=t\n      ^");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "1: expected a number"},
      {"n <", "4: expected a number"},
      {"(n", "3: expected ')'"},
      {"n m", "3: expected an operator"},
      {"n=2", "2: a rule cannot assign"},
      {"n--1", "2: a rule cannot change"},
      {"system(1)", "1: unknown name"},
      {"min(n)", "6: expected ','"},
      {"09", "1: this is not a C integer"},
      {"2147483648", "1: overflow"},
      {"t/(n-2)", "2: division by zero when n=2"},
      {"1%(t-49)", "2: division by zero"},
      {"2147483600+t<0", "11: overflow"},
      {"(-2147483647-1)/-1", "16: overflow"},
      {"abs(-2147483647-1)", "1: overflow"},
      {"1<<t", "2: overflow"},
      {"1/(t-step-40)", "2: division by zero"},
      {std::string(200, '(') + "1", "101: it is nested"},
      {std::string(200, '!') + "1", "101: it is nested"},
      {std::string(5000, ' '), "4097: it is longer"}};
  for (const auto& [text, message] : mistakes)
    EXPECT_THAT(refusal_of(text), StartsWith("rule, column " + message));
}

TEST(Rule, RoundsDownAsPythonDoes) {
  for (const auto& [top, bottom, quotient, remainder] :
       {std::tuple(7, 2, 3, 1), std::tuple(-7, 2, -4, 1), std::tuple(7, -2, -4, -1),
        std::tuple(-7, -2, 3, -1), std::tuple(-6, 2, -3, 0)}) {
    EXPECT_EQ(constant(fmt::format("{} // {}", top, bottom)), quotient);
    EXPECT_EQ(constant(fmt::format("mod({}, {})", top, bottom)), remainder);
  }
}

std::int64_t value_with(const std::vector<std::string>& lets, const std::string& text) {
  const Box box = box_of(maze_of("3 4 9 S.../..../...D"), {1, 2}, 3);
  return evaluate(parse_rule(text, parse_definitions(lets)), box).value.low;
}

TEST(Rule, ANameMeansWhatItsDefinitionSays) {
  EXPECT_EQ(value_with({"left = t-step"}, "2*left"), 12);
  EXPECT_EQ(value_with({"x=x+1", "row=10*x"}, "row+x"), 22);
  EXPECT_EQ(value_with({"x=y", "y=x"}, "10*x+y"), 21);
  EXPECT_EQ(value_with({"T=t", "t=T-step", "same=t==6"}, "same"), 1);
  EXPECT_FALSE(parse_rule("t", parse_definitions(std::vector<std::string>{"unused=step"}))
                   .applies_inside_search());
}

TEST(Rule, ABadDefinitionIsNamed) {
  const auto refusal = [](const std::vector<std::string>& lets) {
    return error_from<InputError>([&] { value_with(lets, "1"); });
  };
  for (const char* text : {"left", "=1", "2x=1", "a b=1"})
    EXPECT_THAT(refusal({text}), StartsWith("--let takes NAME=EXPR"));
  EXPECT_THAT(refusal({"a=a+1"}), StartsWith("--let a, column 1: unknown name 'a'"));
  EXPECT_THAT(refusal({"a=1", "a=2"}), HasSubstr("twice"));
  std::vector<std::string> doubling{"a0=t"};
  for (int level = 1; level < 40; ++level)
    doubling.push_back(fmt::format("a{0}=a{1}+a{1}", level, level - 1));
  EXPECT_THAT(refusal(doubling), HasSubstr("too long once its names are written out"));
}

TEST(Rule, ADivisionThatIsGuardedOrCannotMeetZeroIsDefined) {
  for (const char* text : {"wall && t/wall>99", "wall==0 ? 0 : t%wall>99", "1/(t-step)>1",
                           "1/(abs(dx-x)+abs(dy-y))>1"}) {
    EXPECT_EQ(refusal_of(text), "no error") << text;
  }
}

TEST(Rule, ARangeEnclosesEveryValueInIt) {
  Random random(3);
  for (int round = 0; round < 3000; ++round) {
    const Rule rule = parse_rule(random_term(random, 3, true));
    Box wide;
    Box point;
    for (std::size_t variable = 0; variable < wide.size(); ++variable) {
      const int low = random.between(-9, 9);
      const int high = low + random.below(6);
      wide[variable] = {low, high};
      point[variable] = Interval::of(random.between(low, high));
    }
    const Evaluation enclosing = evaluate(rule, wide);
    const Evaluation exact = evaluate(rule, point);
    if (enclosing.undefined) continue;
    ASSERT_TRUE(!exact.undefined && exact.value.is_single()) << rule.text;
    ASSERT_TRUE(enclosing.value.low <= exact.value.low && exact.value.low <= enclosing.value.high)
        << rule.text;
  }
}

}  // namespace
}  // namespace tempter
