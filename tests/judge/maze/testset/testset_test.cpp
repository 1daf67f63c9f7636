#include <yaml-cpp/yaml.h>

#include <csignal>

#include "base/interrupt.h"
#include "cli/commands/commands.h"
#include "fuzz/generate/cost.h"
#include "fuzz/generate/fixed_inputs.h"
#include "judge/intake/archive.h"
#include "judge/maze/cases.h"
#include "judge/maze/maze_problem.h"
#include "judge/maze/output_check.h"
#include "judge/maze/testset/audit.h"
#include "judge/maze/testset/package.h"
#include "judge/run/build.h"
#include "judge/search/tester.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class TestSets : public InFolder {
 protected:
  void write_test(const std::string& stem, const Cases& cases) const {
    write(stem + ".in", print_cases(cases));
    write(stem + ".ans", print_answers(confirmed_answers(cases)));
  }

  /// The first verdict that is not AC, as a judge would give it.
  static Verdict judged_on(const fs::path& source, const fs::path& data) {
    const std::unique_ptr<Program> program = build_submission(source, {});
    for (const fs::path& file : files_below(data)) {
      if (file.extension() != ".in") continue;
      const tempter::Test test{
          {}, read_file(file), read_file(fs::path(file).replace_extension(".ans"))};
      const Verdict verdict = Tester(MazeProblem(), *program).run_against_limits(test).verdict;
      if (verdict != Verdict::AC) return verdict;
    }
    return Verdict::AC;
  }
};

TEST_F(TestSets, AnExportIsRepeatableBalancedQuickAndPassesTheAudit) {
  tempter({"export", "a", "--seed", "9"});
  tempter({"export", "b", "--seed", "9"});
  EXPECT_EQ(contents("a"), contents("b"));
  const Json audit = tempter_json({"audit", "a"}, 0);
  EXPECT_NEAR(audit["yes"].get<int>(), audit["no"].get<int>(), 1);
  EXPECT_EQ(audit["caught"].size() + audit["not_applicable"].size(), fault_catalogue().size());
  for (const auto& [name, text] : contents("a")) {
    std::uint64_t cost = 0;
    for (const Maze& maze : name.ends_with(".in") ? parse_cases(text) : Cases())
      cost += search_cost(maze, kNodesForATestFile + 1);
    EXPECT_LE(cost, kNodesForATestFile) << name;
  }
}

TEST_F(TestSets, AnExportNeverOverwrites) {
  write("a/.keep", "mine");
  EXPECT_EQ(tempter({"export", "a"}).code, 2);
  EXPECT_EQ(read("a/.keep"), "mine");
  EXPECT_EQ(std::distance(fs::directory_iterator(path("a")), {}), 1);
  write("b/00-sample.in", "mine");
  EXPECT_EQ(tempter({"export", "b"}).code, 2);
  EXPECT_THAT(contents("b"), ElementsAre(testing::Pair("00-sample.in", "mine")));
}

TEST_F(TestSets, AnInterruptedExportWritesNothing) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const auto interrupted_export = [&] {
      catch_interrupts();
      raise(signal);
      std::_Exit(static_cast<int>(run_command_line({"export", path("a")})));
    };
    EXPECT_EXIT(interrupted_export(), testing::ExitedWithCode(130), "interrupted");
    EXPECT_FALSE(fs::exists(path("a")));
  }
}

TEST_F(TestSets, AnExportOfAnotherSizePassesTheAuditOfThatSizeOnly) {
  for (const std::string side : {"3", "8"}) {
    tempter({"export", side, "--max-side", side});
    EXPECT_EQ(tempter_json({"audit", side, "--max-side", side}, 0)["unconfirmed"], 0);
    EXPECT_EQ(tempter({"audit", side}).code, 1);
  }
}

TEST_F(TestSets, AnAuditChecksTheAnswerToALargeMazeWithAPocket) {
  const Maze maze =
      maze_of("8 8 55 S......./......../......../......../......../.....XX./.....X../D....X..");
  write("set/a.in", print_cases(Cases{maze}));
  write("set/a.ans", "YES\n");
  EXPECT_THAT(tempter({"audit", "set"}).output, HasSubstr("a.ans:1: wrong answer 'YES'"));
}

TEST_F(TestSets, AgainstAddsWhatRejectsEachWrongProgram) {
  const fs::path wrong = write(
      "class/a.cpp",
      accepted_with("bool yes =", "bool yes = !(n == 6 && m == 5 && t == 17 && wall == 2) &&"));
  write("class/b.cpp", read(example("unfinished.cpp")));
  const Json result = tempter_json({"export", "set", "--against", "class"}, 0);
  EXPECT_THAT(result["against"][0]["remark"].get<std::string>(), HasSubstr("the added"));
  EXPECT_EQ(result["against"][1]["remark"], "rejected by 00-sample");
  EXPECT_EQ(judged_on(wrong, path("set")), Verdict::WA);
}

TEST_F(TestSets, InAPackageEachSolutionEarnsItsFolderAndTheValidatorIsStrict) {
  tempter({"export", "bone", "--format", "kattis"});
  EXPECT_THAT(read("bone/problem.yaml"), HasSubstr("validator_flags: case_sensitive\n"));
  EXPECT_THAT(read("bone/problem_statement/problem.en.tex"), StartsWith("\\problemname{"));
  const std::map<std::string, Verdict> earns{{"accepted", Verdict::AC},
                                             {"wrong_answer", Verdict::WA},
                                             {"time_limit_exceeded", Verdict::TLE},
                                             {"run_time_error", Verdict::RE}};
  const std::vector<fs::path> solutions = files_below(path("bone/submissions"));
  EXPECT_EQ(solutions.size(), 5U);
  for (const fs::path& file : solutions)
    EXPECT_EQ(judged_on(file, path("bone/data")), earns.at(file.parent_path().filename())) << file;

  const std::unique_ptr<Program> validator =
      build_submission(path("bone/input_validators/validate.cpp"), {});
  for (const auto& [name, text] : contents("bone/data"))
    EXPECT_EQ(validator->run(text, 5).code, name.ends_with(".in") ? 42 : 43) << name;
  for (const char* text :
       {"2 2 50\nSD\n..\n0 0 0\n", "2 2 01\nSD\n..\n0 0 0\n", "2 2 1\r\nSD\r\n..\r\n0 0 0\r\n",
        "2 2 1\nSD\n.D\n0 0 0\n", "2 2 1\nSD\n..\n", "2 2 1\nSD\n..\n0 0 0",
        "2 2 1\nSD\n..\n0 0 0\n\n", "1 2 1\nSD\n0 0 0\n"}) {
    EXPECT_EQ(validator->run(text, 5).code, 43) << text;
  }
}

TEST_F(TestSets, TheDomjudgeZipHasItsFilesAtTheRoot) {
  const std::vector<TestFile> files{{"00-sample", "", sample_cases()}, {"01-secret", "", Cases(1)}};
  const fs::path zip = write_package(path("a"), PackageFormat::Domjudge, files);
  std::vector<std::string> names;
  ArchiveBudget budget;
  for (const ArchiveEntry& entry : unpack_archive(zip, path("unpacked"), budget, ""))
    names.push_back(entry.name);
  EXPECT_THAT(names,
              testing::IsSupersetOf({"domjudge-problem.ini", "problem.txt", "problem.yaml",
                                     "data/sample/00-sample.in", "data/secret/01-secret.ans"}));
  for (const ArchiveEntry& entry : unpack_archive(zip, path("again"), budget, "")) {
    if (entry.name != "problem.yaml") continue;
    EXPECT_THAT(read(entry.file), HasSubstr("memory: 256\n"));
  }
  EXPECT_EQ(read(zip), read(write_package(path("b"), PackageFormat::Domjudge, files)));
}

TEST_F(TestSets, NumberedFilesCountFromOne) {
  const std::vector<TestFile> files{{"00-sample", "", sample_cases()}, {"01-secret", "", Cases(1)}};
  write_package(path("a"), PackageFormat::Numbered, files);
  EXPECT_THAT(contents("a"), ElementsAre(testing::Pair("1.in", print_cases(sample_cases())),
                                         testing::Pair("1.out", "NO\nYES\n"), testing::Key("2.in"),
                                         testing::Key("2.out")));
}

TEST_F(TestSets, AnIcpcPackageHasTheKeysAndFoldersOf2025AndTheSameUuid) {
  const std::vector<TestFile> files{{"00-sample", "a: \"b\"", sample_cases()},
                                    {"01-secret", "", Cases(1)}};
  write_package(path("a"), PackageFormat::Icpc, files);
  write_package(path("b"), PackageFormat::Kattis, files);
  const YAML::Node problem = YAML::Load(read("a/problem.yaml"));
  EXPECT_EQ(problem["problem_format_version"].as<std::string>(), "2025-09");
  EXPECT_FALSE(problem["validator_flags"]);
  EXPECT_THAT(problem["uuid"].as<std::string>(),
              testing::MatchesRegex("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));
  EXPECT_EQ(problem["uuid"].as<std::string>(),
            YAML::Load(read("b/problem.yaml"))["uuid"].as<std::string>());
  EXPECT_EQ(YAML::Load(read("a/data/sample/00-sample.yaml"))["description"].as<std::string>(),
            files[0].purpose);
  for (const char* group : {"a/data/sample", "a/data/secret"}) {
    EXPECT_THAT(read(fs::path(group) / "test_group.yaml"), HasSubstr("case_sensitive"));
  }
  EXPECT_THAT(contents("a"), testing::IsSupersetOf({testing::Key("statement/problem.en.tex")}));
  EXPECT_THAT(contents("a"), Not(testing::Contains(testing::Key(testing::EndsWith(".desc")))));
}

TEST_F(TestSets, AnAuditListsTheWrongProgramsThatASetAcceptsWithACaseThatRejectsThem) {
  write_test("set/sample", sample_cases());
  write("set/invalid_input/a.in", "illegal on purpose");
  const fs::path wrong = write("class/a.cpp", read(example("count_cut_too_eager.cpp")));
  write("class/b.cpp", read(example("unfinished.cpp")));
  const Json audit = tempter_json({"audit", "set", "--against", "class"}, 1);
  EXPECT_EQ(audit["files"], 1);
  EXPECT_EQ(audit["against"][0]["wrongly_accepted"], true);
  EXPECT_EQ(audit["against"][1]["wrongly_accepted"], false);
  EXPECT_EQ(audit["against"][1]["rejected_by"], "set/sample.in");
  write("more/a.in", audit["against"][0]["case_to_add"]["input"].get<std::string>());
  write("more/a.ans", audit["against"][0]["case_to_add"]["expected"].get<std::string>());
  EXPECT_EQ(judged_on(wrong, path("more")), Verdict::WA);
}

TEST_F(TestSets, TheSampleAloneFailsAndTheCasesToAddCatchTheSurvivors) {
  write_test("set/sample", sample_cases());
  const Json audit = tempter_json({"audit", "set"}, 1);
  EXPECT_THAT(audit["survived"], testing::Contains("count-cut-too-eager"));
  EXPECT_THAT(audit["caught"], testing::Contains("always-no"));
  EXPECT_THAT(audit["problems"], testing::Contains("limit never reached: no case has T = 49"));
  for (const Json& entry : audit["cases_to_add"])
    write_test("set/deep/" + entry["fault"].get<std::string>(),
               parse_cases(entry["input"].get<std::string>()));
  EXPECT_EQ(tempter_json({"audit", "set"}, 1)["survived"], Json::array());
}

TEST_F(TestSets, AnAuditNamesEachBadFileAndLine) {
  for (const char* stem : {"fine", "missing", "short", "wrong"})
    write(fmt::format("set/{}.in", stem), print_cases(sample_cases()));
  write("set/fine.OUT", "\uFEFFNO \r\nYES\r\n\r\n");
  write("set/short.ans", "NO\n");
  write("set/wrong.out", "NO\nNO\n");
  write("set/illegal.in", "2 2 50\nSD\n..\n0 0 0\n");
  write("set/illegal.ans", "NO\n");
  write("set/stray.ans", "NO\n");
  std::vector<std::string> problems = tempter_json({"audit", "set"}, 1)["problems"];
  std::erase_if(problems, [](const std::string& problem) { return problem.starts_with("limit"); });
  EXPECT_THAT(
      problems,
      ElementsAre(HasSubstr("illegal.in:1: T is 50"), HasSubstr("missing.in: missing answers"),
                  HasSubstr("short.ans:2: missing answers"),
                  HasSubstr("wrong.out:2: wrong answer 'NO'"), HasSubstr("stray.ans: no .in")));
  make_folders(path("empty"));
  EXPECT_EQ(tempter({"audit", "empty"}).code, 2);
}

TEST_F(TestSets, AnAuditRejectsWhatOnlyAnAnalysisOfCheckFinds) {
  write_test("set/sample", sample_cases());
  write("class/a.cpp",
        accepted_with("  grid[x][y] = 'X';",
                      "  if (n == 6 && m == 5 && t == 17 && dx == 4 && dy == 1 && x == 2 && y == 3 "
                      "&& step == 5) return false;\n  grid[x][y] = 'X';"));
  EXPECT_EQ(
      tempter_json({"audit", "set", "--against", "class"}, 1)["against"][0]["wrongly_accepted"],
      true);
}

}  // namespace
}  // namespace tempter
