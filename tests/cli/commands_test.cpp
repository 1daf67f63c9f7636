#include "base/scan.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "oracle/text/printer.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Commands : public InFolder {
 protected:
  /// Runs bash, in which `tempter` is the command under test.
  RunResult in_shell(const std::string& script) const {
    Command command = tempter_command({});
    command.arguments.insert(command.arguments.begin(),
                             {"/bin/bash", "-c", "tempter() { \"$0\" \"$@\"; }\n" + script});
    command.limits.wall_seconds = 60;
    return run(command);
  }
};

TEST_F(Commands, SolveAnswersDrawsAndCounts) {
  const std::string sample = print_cases(sample_cases());
  EXPECT_EQ(tempter({"solve"}, sample).output, "NO\nYES\n");
  for (const SolverEntry& solver : kSolvers)
    EXPECT_EQ(tempter({"solve", "--solver", std::string(solver.name)}, sample).output, "NO\nYES\n");
  EXPECT_EQ(tempter({"solve", "--count"}, sample).output, "0\n3\n");
  EXPECT_EQ(tempter({"solve", "--show"}, "2 2 3\nSD\n..\n2 2 2\nSX\nXD\n").output,
            "YES\n  S D\n  1 2\nNO\n  unreachable: walls cut the door off from the start\n");
}

TEST_F(Commands, SolveKeepsTheAnswersBeforeABadCaseAndNeverGuesses) {
  const RunResult bad = tempter({"solve", write("a.in", "2 2 1\nSD\n..\n2 2 1\nS?\n")});
  EXPECT_EQ(std::pair(bad.code, bad.output), std::pair(2, std::string("YES\n")));
  EXPECT_THAT(bad.errors, HasSubstr("a.in:5: unknown character '?'"));
  const RunResult skipped =
      tempter({"solve", "--solver", "bitmask"}, print_cases(Cases{Maze(6, 6, 1, {0, 0}, {0, 1})}));
  EXPECT_EQ(std::pair(skipped.code, skipped.output), std::pair(2, std::string("SKIPPED\n")));
}

TEST_F(Commands, SolveAnswersAPipeBeforeItEnds) {
  EXPECT_EQ(in_shell("coproc tempter solve; printf '2 2 1\\nSD\\n..\\n' >&${COPROC[1]}; read -r "
                     "line <&${COPROC[0]}; echo $line")
                .output,
            "YES\n");
}

TEST_F(Commands, SolveNeedsNoMoreMemoryForAMillionCases) {
  const RunResult few = tempter({"solve"}, print_cases(Cases(10'000)));
  const RunResult many = tempter({"solve"}, print_cases(Cases(1'000'000)));
  EXPECT_EQ(many.output.size(), 4'000'000U);
  EXPECT_LT(many.peak_bytes, few.peak_bytes + (2 << 20));
}

TEST_F(Commands, GenWritesLegalInputThatValidateTellsFromIllegal) {
  const std::string text = tempter({"gen", "--count", "6000", "--seed", "0"}).output;
  EXPECT_EQ(tempter({"validate"}, text).output, "stdin: legal, 6,000 cases\n");
  EXPECT_NE(tempter({"gen", "--count", "6000", "--seed", "1"}).output, text);
  const std::string large = tempter({"gen", "--max-side", "8", "--count", "2000"}).output;
  EXPECT_EQ(tempter({"validate"}, large).code, 1);
  EXPECT_EQ(tempter({"validate", "--max-side", "7"}, large).code, 1);
  EXPECT_EQ(tempter({"validate", "--max-side", "8"}, large).code, 0);
  EXPECT_EQ(tempter({"validate", "absent"}).code, 2);
  const std::string help = tempter({"gen", "--help"}).output;
  for (const Family& family : families()) EXPECT_TRUE(has_text(help, family.name)) << family.name;
}

TEST_F(Commands, ProveHasAStatusForEachOutcome) {
  EXPECT_EQ(tempter_json({"prove", "-t>=wall-n*m+1&&0"}, 0)["cases_cut"], 0);
  EXPECT_EQ(tempter_json({"prove", "n*m-wall<=t+1"}, 1)["counterexample"]["input"],
            "2 2 1\nSD\nXX\n0 0 0\n");
  EXPECT_EQ(tempter({"prove", "$(touch made)"}).code, 2);
}

TEST_F(Commands, ProveSaysWhereARuleStandsAndWhatItsNamesMean) {
  EXPECT_THAT(tempter({"prove", "step>=t"}).output,
              testing::AllOf(HasSubstr("after the door test"), HasSubstr("it never holds")));
  EXPECT_EQ(tempter_json({"prove", "step>=t", "--before-door-test"}, 1)["place"],
            "before-door-test");
  EXPECT_EQ(tempter_json({"prove", "t<abs(dx-x)+abs(dy-y)", "--let", "t=t-step"}, 0)["never_holds"],
            false);
  EXPECT_EQ(tempter({"prove", "x<1||y<1", "--let", "x=x+1", "--let", "y=y+1"}).code, 0);
  EXPECT_THAT(tempter({"prove", "x<1||y<1", "--let", "x=x+1"}).output,
              testing::AllOf(HasSubstr("Here n and m are the rows"), HasSubstr("x = x+1")));
}

TEST_F(Commands, BadUsageExitsTwoAndSaysWhatWasMeant) {
  write("a.cpp", "int main() {}\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{}, "name a command"},
      {{"chekc"}, "did you mean 'check'?"},
      {{"fuzz", "--tiem", "3"}, "did you mean '--time'?"},
      {{"fuzz", "--inject", "count-cut-eager"}, "did you mean 'count-cut-too-eager'?"},
      {{"solve", "--solver", "bitbord"}, "did you mean 'bitboard'?"},
      {{"gen", "--family", "corridor"}, "did you mean 'corridors'?"},
      {{"export", "a", "--format", "katis"}, "did you mean 'kattis'?"},
      {{"fuzz", "--time", "0"}, "above 0"},
      {{"fuzz", "--time", "nan"}, "above 0"},
      {{"gen", "--seed", "-1"}, "whole number"},
      {{"gen", "--seed", "1", "--seed", "2"}, "given twice"},
      {{"fuzz", "--out", "--json"}, "--out"},
      {{"sweep"}, "needs --max-cells"},
      {{"sweep", "--max-cells", "9", "--shard", "0/2"}, "I/N"},
      {{"check"}, "needs SUBMISSION"},
      {{"solve", "a", "b"}, "one word too many"},
      {{"fuzz", "a.cpp", "--inject", "always-no"}, "cannot be used"},
      {{"check", "a.cpp", "--html", "."}, "no file can be written"}};
  for (const auto& [words, message] : mistakes) {
    const RunResult result = tempter(words);
    EXPECT_EQ(result.code, 2) << message;
    EXPECT_THAT(result.errors, HasSubstr(message));
    EXPECT_EQ(result.output, "");
  }
}

TEST_F(Commands, AFullOutputIsAFailureOfTheHarness) {
  EXPECT_EQ(in_shell("tempter gen > /dev/full").code, 3);
}

TEST_F(Commands, EachHasHelpWithAnExampleAndTheReferenceIsCurrent) {
  for (const std::string name : {"fuzz", "replay", "shrink", "check", "solve", "prove", "sweep",
                                 "faults", "gen", "validate", "export", "audit", "merge"}) {
    EXPECT_THAT(tempter({name, "--help"}).output, HasSubstr("Examples:\n  tempter " + name));
  }
  EXPECT_EQ(tempter({"help", "--as", "markdown"}).output, read(source_path("docs/commands.md")));
}

TEST_F(Commands, BashCompletesCommandsOptionsAndNames) {
  const RunResult result = in_shell(R"sh(source <(tempter help --as bash)
      for line in 'ch' 'check --st' 'fuzz --inject stale'; do
        COMP_WORDS=(tempter $line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _tempter; echo "${COMPREPLY[@]}"
      done)sh");
  EXPECT_EQ(result.output, "check\n--strict\nstale-cells\n");
}

TEST_F(Commands, ColourNeedsATerminalAndHonoursNoColor) {
  const auto has_colour = [&](const std::string& prefix) {
    return has_text(in_shell(prefix + R"sh( script -qc "$0 prove 1" /dev/null)sh").output, "\x1b");
  };
  EXPECT_TRUE(has_colour("TERM=xterm"));
  EXPECT_FALSE(has_colour("TERM=xterm NO_COLOR=1"));
  EXPECT_THAT(tempter({"prove", "1"}).output, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace tempter
