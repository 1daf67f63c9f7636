#include "base/encoding.h"
#include "base/errors.h"
#include "judge/custom/given_tests.h"
#include "judge/custom/outputs.h"
#include "tests/support/support.h"

namespace tempter::custom {
namespace {

using Package = InFolder;

TEST_F(Package, GivesItsTestsProgramsFlagsAndLimits) {
  write("problem.yaml",
        "validator_flags: float_absolute_tolerance 1e-3\r\nlimits:\r\n  memory: 64\r\n");
  write(".timelimit", "2.5\n");
  for (const char* name :
       {"data/secret/a.in", "data/secret/a.ans", "data/sample/z.in", "data/sample/z.ans",
        "input_validators/form.ctd", "input_validators/v.py", "submissions/accepted/a.c"}) {
    write(name, "");
  }
  write("data/secret/testdata.yaml", "output_validator_flags: case_sensitive\n");
  const Description found = read_package(path(""));
  ASSERT_EQ(found.tests.size(), 2U);
  EXPECT_EQ(found.tests[0].answer.filename(), "z.ans");
  EXPECT_FALSE(found.tests[0].rules.is_case_sensitive);
  EXPECT_TRUE(found.tests[1].rules.is_case_sensitive);
  EXPECT_EQ(found.rules.absolute_tolerance, 1e-3);
  EXPECT_EQ(found.time_limit, 2.5);
  EXPECT_EQ(found.memory_limit_mb, 64);
  EXPECT_EQ(found.grammars.size() + found.package_validators.size() + found.accepted.size(), 3U);
}

TEST_F(Package, WhatCannotBeJudgedIsRefusedByName) {
  write("data/sample/1.in", "");
  const std::vector<std::pair<const char*, const char*>> faults{
      {"name: a\ntype: [pass-fail, interactive]\n", "problem.yaml:2: this problem is interactive"},
      {"validation: custom interactive\n", "problem.yaml:1: this problem is interactive"},
      {"type: scoring\n", "problem.yaml:1: this problem is scored"},
      {"name: a\nlimits: {memory: lots}\n", "problem.yaml:2: expected a number"},
      {"name: a\n  b: c\n", "problem.yaml:2: "},
      {"validator_flags: exact\n", "no flag 'exact'"}};
  for (const auto& [settings, fault] : faults) {
    write("problem.yaml", settings);
    EXPECT_THAT(error_from<InputError>([&] { read_package(path("")); }), HasSubstr(fault));
  }
}

TEST_F(Package, GivesEachValidatorItsOwnArguments) {
  write("input_validators/sizes.py", "");
  write("input_validators/tree.py", "");
  const auto arguments = [&](std::string_view settings) {
    write("data/secret/test_group.yaml", settings);
    Description found = read_package(path(""));
    return std::vector{found.validator_arguments[found.package_validators.at(0)],
                       found.validator_arguments[found.package_validators.at(1)]};
  };
  using Words = std::vector<std::string>;
  EXPECT_THAT(arguments("input_validator_args: [a, b]"),
              ElementsAre(Words{"a", "b"}, Words{"a", "b"}));
  EXPECT_THAT(arguments("input_validator_args: {sizes: [a]}"), ElementsAre(Words{"a"}, Words{}));
  EXPECT_THAT(arguments("input_validator_flags: {name: tree.py, flags: a b}"),
              ElementsAre(Words{}, Words{"a", "b"}));
}

TEST_F(Package, HasTheTimeMultiplierOfItsFormat) {
  write("data/sample/1.in", "");
  const auto multiplier = [&](std::string_view settings) {
    write("problem.yaml", settings);
    return read_package(path("")).time_multiplier;
  };
  EXPECT_EQ(multiplier("name: a"), 5);
  EXPECT_EQ(multiplier("limits: {time_multiplier: 3.5}"), 3.5);
  EXPECT_EQ(multiplier("problem_format_version: 2025-09"), 2);
  EXPECT_EQ(multiplier("problem_format_version: 2025-09\n"
                       "limits: {time_multipliers: {ac_to_time_limit: 4}}"),
            4);
}

TEST_F(Package, WhatASubmissionWouldNeedBesideItsInputIsRefused) {
  write("data/sample/1.in", "");
  const auto fault = [&] { return error_from<InputError>([&] { read_package(path("")); }); };
  write("data/test_group.yaml", "args: [fast]\n");
  EXPECT_THAT(fault(), HasSubstr("test_group.yaml:1: these are arguments for the submission"));
  write("data/sample/1.files/words.txt", "");
  EXPECT_THAT(fault(), HasSubstr("1.files: holds files for the submission"));
  write("include/cpp/main.cpp", "");
  EXPECT_THAT(fault(), HasSubstr("include: holds files to build with each submission"));
}

TEST_F(Package, AFolderOfTestsMayKeepThemInData) {
  write("data/1.in", "");
  EXPECT_EQ(read_package(path("")).tests.size(), 1U);
}

TEST(Outputs, AreComparedByTokens) {
  EXPECT_EQ(compare_tokens("1 2\n3\n", " 1\r\n2 3", {}).flaw, OutputFlaw::None);
  EXPECT_EQ(compare_tokens("1 2\n", "1\n", {}).flaw, OutputFlaw::EndsEarly);
  EXPECT_EQ(compare_tokens("1\n", "1 2\n", {}).flaw, OutputFlaw::TextAfterAnswers);
  EXPECT_EQ(compare_tokens("YES\n", "yes\n", {}).flaw, OutputFlaw::WrongToken);
  EXPECT_EQ(compare_tokens("YES\n", "yes\n", {.is_case_sensitive = false}).flaw, OutputFlaw::None);
  EXPECT_EQ(compare_tokens("1 2\n", "1  2\n", {.is_space_sensitive = true}).flaw,
            OutputFlaw::WrongSpacing);
  const Comparison wrong = compare_tokens("1\n2 3 4\n", "1\n2 5 4\n", {});
  EXPECT_EQ(std::tuple(wrong.line, wrong.token, wrong.expected, wrong.got),
            std::tuple(2U, 2U, "3", "5"));

  const OutputRules near{.absolute_tolerance = 0.01, .relative_tolerance = 0.01};
  EXPECT_EQ(compare_tokens("0.5 1000", "0.51 1.009e3", near).flaw, OutputFlaw::None);
  for (const char* output : {"0.52", "nan", "0.5x"}) {
    EXPECT_EQ(compare_tokens("0.5", output, near).flaw, OutputFlaw::WrongToken) << output;
  }
}

TEST_F(Package, LosesNoTestToALinkOrALetterCase) {
  write("data/sample/1.IN", "1\n");
  write("data/sample/1.OUT", from_utf8("\uFEFF2\r\n\x1A", "UTF-16LE").value_or(""));
  write("generators/big/2.in", "2\n");
  make_folders(path("data/secret"));
  fs::create_directory_symlink("../../generators/big", path("data/secret/big"));
  fs::create_directory_symlink("..", path("data/secret/circle"));
  const GivenTests tests(read_package(path("")));
  ASSERT_EQ(tests.all().size(), 2U);
  EXPECT_EQ(tests.all()[0].answer(), "2\n");
  EXPECT_EQ(tests.find("2\n"), &tests.all()[1]);
}

TEST_F(Package, TwoAnswersToOneInputAreRefused) {
  for (const char* name : {"1.in", "2.in", "1.ans"}) write(name, "1\n");
  write("2.ans", "2\n");
  EXPECT_THAT(error_from<InputError>([&] { return GivenTests(read_package(path(""))); }),
              HasSubstr("2.ans: differs from"));
}

TEST_F(Package, ANewInputHasTheSettingsOfOneGroup) {
  write("problem.yaml", "problem_format_version: 2025-09\nconstants: {eps: 1e-4}\n");
  write("input_validators/v.py", "");
  write("data/secret/small/1.in", "");
  write("data/secret/small/test_group.yaml",
        "input_validator_args: ['9']\noutput_validator_args: [float_tolerance, '{{eps}}']\n");
  Description found = read_package(path(""));
  EXPECT_EQ(found.rules.relative_tolerance, 1e-4);
  EXPECT_THAT(found.validator_arguments[found.package_validators.at(0)], ElementsAre("9"));
}

}  // namespace
}  // namespace tempter::custom
