#include "base/errors.h"
#include "judge/custom/grammar/grammar.h"
#include "tests/support/support.h"

namespace tempter::grammar {
namespace {

bool is_legal(std::string_view source, std::string_view input) {
  return !Grammar(source, "g.ctd").violation_in(input);
}

TEST(GrammarReading, EachCommandAcceptsItsFormAndNoOther) {
  struct Example {
    const char* source;
    std::vector<const char*> legal;
    std::vector<const char*> illegal;
  };
  const std::vector<Example> examples{
      {"INT(-5,20) NEWLINE",
       {"0\n", "-5\n", "20\n"},
       {"21\n", "-6\n", "-0\n", "01\n", "+1\n", "1", "1\r\n", "1\n\n", ""}},
      {"INT(0,10^30)", {"1000000000000000000000000000000"}, {"1000000000000000000000000000001"}},
      {"FLOAT(0.1,1E3)",
       {"0.1", "1000", "1e3", "100E-3"},
       {"0.09999999999999999999999", ".5", "5.", "1e03", "1e9999999999"}},
      {"FLOAT(0,9,x,FIXED)", {"1.5"}, {"1.5e0"}},
      {"FLOAT(0,9,x,SCIENTIFIC)", {"15e-1"}, {"1.5"}},
      {"FLOATP(0,99,1,2)", {"1.5", "1.50", "1.5e1"}, {"1", "1.500", "0.5e1", "15.0e0"}},
      {R"(STRING("a\tb\101\q\\"))", {"a\tbA\\q\\"}, {"a\tbA"}},
      {R"x(REGEX("(ab|a)(c|bcd)?[^]x-z]{2,3}", s) ASSERT(STRLEN(s) > 3))x",
       {"abcd12", "ab\n\n"},
       {"a12", "abxy", "ab]]"}},
      {R"(REGEX("a*") STRING("a"))", {}, {"aa"}},
      {R"(SET(p="[[:digit:]]+\.") REGEX(p))", {"12."}, {"12x"}},
      {"INT(0,3,n) REPI(i,n,SPACE) SPACE INT(i,i) END ASSERT(i==n)",
       {"0", "2 0  1"},
       {"2 0 1", "1"}},
      {"WHILEI(i,!ISEOF,SPACE) INT(1,9) END ASSERT(i<3)", {"", "1 2"}, {"1 ", "1 2 3"}},
      {R"(IF(MATCH("xy")) REGEX("[a-z]") ELSE INT(1,1) END)", {"y", "1"}, {"z"}},
      {"REPI(i,2) INT(1,2,a[i]) SPACE INT(1,2,b[i]) NEWLINE END ASSERT(UNIQUE(a,b))",
       {"1 1\n1 2\n"},
       {"1 2\n1 2\n"}},
      {"SET(a[1,2]=5, a[0,0]=6, a[0,0]=7) INT(0,9,x) ASSERT(INARRAY(x,a))", {"5", "7"}, {"6"}},
      {"SET(a=1) UNSET(a) INT(0,a)", {}, {"0"}},
      {"\xEF\xBB\xBF# note\r\nSTRING(\"a\r\n\") EOF\r\n", {"a\n"}, {"a\r\n"}},
  };
  for (const auto& [source, legal, illegal] : examples) {
    for (const char* input : legal) EXPECT_TRUE(is_legal(source, input)) << source << ": " << input;
    for (const char* input : illegal)
      EXPECT_FALSE(is_legal(source, input)) << source << ": " << input;
  }
}

TEST(GrammarReading, ArithmeticIsExact) {
  for (const std::string test :
       {"2+3*4 == 14", "-2^2 == -4", "2^(3^2) == 512", "7-2-1 == 4", "-7/2 == -3", "-7%2 == -1",
        "1/2. == 0.5", "0.1+0.2 == 0.3", "2^63-1+1 > 2^63-1", "(-2^63)/-1 == 2^63",
        "10^40/10^38 == 100", "\"ab\" < \"b\"", "!(1==1 || 1==2 && 1==2)", "!(1==1) && 1==2",
        "!(!(1==2) || 1==1)", "1==1 || 1/0==1"}) {
    EXPECT_TRUE(is_legal("ASSERT(" + test + ")", "")) << test;
    EXPECT_FALSE(is_legal("ASSERT(!(" + test + "))", "")) << test;
  }
}

TEST(GrammarReading, AViolationHasItsPlaceInBothFiles) {
  const Grammar grammar("INT(1,9,n) NEWLINE\nREP(n,SPACE)\n INT(1, n)\nEND NEWLINE", "g.ctd");
  const Violation found = grammar.violation_in("3\n1 4 2\n").value_or(Violation());
  EXPECT_EQ(found.kind, Violation::Kind::OutOfRange);
  EXPECT_EQ(std::tuple(found.line, found.column, found.grammar_line), std::tuple(2U, 3U, 3));
  EXPECT_EQ(found.statement + found.found + found.least + found.most, "INT(1, n)413");
}

TEST(GrammarReading, AFaultInAGrammarHasItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"INT(1,9)\nINT(1,m)", "g.ctd:2: m is never given a value"},
      {"SPACE\nREP(3)\nSPACE\n", "g.ctd:2: REP(3) has no END"},
      {"SPACE\n\nEND", "g.ctd:3: this END closes no"},
      {"REP(1)\nELSE END", "g.ctd:2: expected 'END', but found 'ELSE'"},
      {"INT(1,9,N)", "g.ctd:1: expected a variable in small letters"},
      {"\nint(1,9)", "g.ctd:2: expected a command"},
      {"INT(1,9,n)\nASSERT(n = 1)", "g.ctd:2: expected '=='"},
      {"INT(1,9,n)\nIF(n) END", "g.ctd:2: expected a test"},
      {"\nSTRING(\"a\n\n", "g.ctd:2: this string has no closing"},
      {"\nREGEX(\"[a-z\")", "g.ctd:2: the regex has a [ that has no ]"},
      {"REGEX(\"\\d+\")", "g.ctd:1: the regex has \\d"},
      {"INT(1," + std::string(100'000, '('), "g.ctd:1: the expression is too long"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(error_from<InputError>([&] { Grammar(fault.first, "g.ctd"); }),
                StartsWith(fault.second));
  }
}

TEST(GrammarReading, ALongTextNeedsNoStack) {
  EXPECT_TRUE(is_legal(R"x(REGEX("(a|b)*[a-c]{1,200000}"))x", std::string(100'000, 'a')));
}

TEST(GrammarBounds, WhatWouldComputeWithoutEndIsRefused) {
  for (const auto& [source, cause] :
       {std::pair("INT(1,10^(10^10))", "millions of digits"),
        std::pair("SET(x=2^1000000) WHILE(1==1) SET(y=x*x) END", "computes far more"),
        std::pair("REP(10^6) REP(10^6) SET(x=1) END END", "computes far more"),
        std::pair("REPI(i,10^9) SET(a[i]=0) END", "far more elements")}) {
    EXPECT_THAT(Grammar(source, "g").violation_in("1").value_or(Violation()).cause,
                HasSubstr(cause))
        << source;
  }
  EXPECT_THAT(error_from<InputError>([] { return Grammar("INT(1,10^10^10)", "g").file_name(); }),
              HasSubstr("g:1: checktestdata reads a^b^c"));
}

TEST(GrammarBounds, AnInputThatIsKeptShortSaysSo) {
  for (const auto& [most, is_capped] : {std::pair("9", false), std::pair("20000", true)}) {
    const Grammar rows(
        fmt::format("INT(1,{},n) NEWLINE REP(n) STRING(\"{:x<5000}\") END", most, ""), "g");
    Random random(1);
    bool was_capped = false;
    EXPECT_EQ(rows.generate(kLargest, random, &was_capped).index(), 0U);
    EXPECT_EQ(was_capped, is_capped);
  }
}

}  // namespace
}  // namespace tempter::grammar
