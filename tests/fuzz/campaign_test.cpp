#include <csignal>

#include "base/scan.h"
#include "base/store/findings.h"
#include "fuzz/store/corpus.h"
#include "oracle/shrink_moves.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class Campaigns : public InFolder {
 protected:
  void SetUp() override { SKIP_WITHOUT_LIBFUZZER(); }

  Json catch_fault(const std::string& name, const std::string& out) const {
    return tempter_json({"fuzz", "--inject", name, "--no-seeds", "--seed", "0", "--jobs", "1",
                         "--time", "300", "--out", out},
                        1);
  }

  /// Starts a long campaign, and sends it `signal` once its corpus grows. Returns its status.
  int signalled_campaign(const std::string& signal) const {
    Command command =
        tempter_command({"fuzz", "--time", "300", "--no-seeds", "--out", path("out")});
    // The shell looks for survivors itself, before this test's runner would end them.
    command.arguments.insert(command.arguments.begin(), {"/bin/bash", "-c", R"sh(
        set -m; "$@" & campaign=$!
        until [ "$(ls out/corpus 2>/dev/null | wc -l)" -gt 20 ]; do sleep 0.05; done
        kill -"$0" $campaign; wait $campaign; status=$?
        for _ in $(seq 200); do grep -qsa "$PWD/out/corpu[s]" /proc/[0-9]*/cmdline || exit $status; sleep 0.05; done
        exit 99)sh",
                                                         signal});
    return run(command).code;
  }
};

TEST_F(Campaigns, ACleanOneCrossChecksEveryCaseAndWritesOnlyItsFolder) {
  const Json first = tempter_json({"fuzz", "--time", "2", "--junit", "tempter-out/r.xml"}, 0);
  EXPECT_GT(first["yes"], 0);
  EXPECT_GT(first["no"], 0);
  EXPECT_LE(first["unconfirmed"], 1);  // a job may be stopped between two counts
  EXPECT_GT(first["parser_inputs"], 0);
  EXPECT_EQ(first["findings"], Json::array());
  EXPECT_THAT(read("tempter-out/r.xml"), HasSubstr("tests=\"1\" failures=\"0\""));
  for (const auto& [name, content] : contents(".")) EXPECT_THAT(name, StartsWith("tempter-out/"));
  EXPECT_GT(tempter_json({"fuzz", "--time", "0.5"}, 0)["resumed_inputs"], 20);
}

class EveryFault : public Campaigns, public testing::WithParamInterface<std::size_t> {};

TEST_P(EveryFault, IsCaughtFromNothingShrunkAndReplayed) {
  const Fault& fault = fault_catalogue()[GetParam()];
  const std::string name(fault.name);
  const Json finding = catch_fault(name, "out")["findings"].at(0);
  EXPECT_EQ(finding["kind"], fault.symptom == Symptom::WrongAnswer ? "mismatch"
                             : fault.symptom == Symptom::Hang      ? "timeout"
                                                                   : "crash");
  const Cases shrunk = parse_cases(finding["input"].get<std::string>());
  const Cases smallest = regression_of(fault);
  EXPECT_EQ(shrunk.size(), smallest.size());
  if (smallest.size() == 1 && smallest[0].cells() <= 9) {
    EXPECT_EQ(shrunk[0].cells(), smallest[0].cells());
  }
  EXPECT_EQ(
      tempter_json({"replay", finding["path"], "--inject", name}, 1)["findings"][0]["signature"],
      finding["signature"]);
  EXPECT_EQ(tempter({"replay", finding["path"]}).code, 0);
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryFault,
                         testing::Range(std::size_t{0}, fault_catalogue().size()),
                         [](const auto& instance) {
                           std::string name(fault_catalogue()[instance.param].name);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST_F(Campaigns, ATargetThatDoesNotRunIsNeverGreen) {
  for (const char* name : {"tempter", "tempter-launch", "tempter-fuzz-parser"})
    fs::copy_file(helper_program(name), path(name));
  Command command = tempter_command({"fuzz", "--time", "1"});
  command.arguments[0] = path("tempter");
  EXPECT_EQ(run(command).code, 3);
  fs::copy_file("/bin/true", path("tempter-fuzz-solvers"));
  const RunResult result = run(command);
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.errors, HasSubstr("before it runs an input"));
}

TEST_F(Campaigns, ASignalLosesNoFindingAndLeavesNoProcess) {
  catch_fault("always-no", "out");
  const auto before = contents("out/findings");
  EXPECT_EQ(signalled_campaign("INT"), 130);
  fs::remove_all(path("out/corpus"));
  EXPECT_EQ(signalled_campaign("KILL"), 128 + SIGKILL);
  EXPECT_EQ(contents("out/findings"), before);
  EXPECT_EQ(tempter({"fuzz", "--time", "0.5", "--out", "out"}).code, 0);
}

TEST_F(Campaigns, AFailingInputThatAKilledOneLeftIsTakenUp) {
  write("out/pending/solvers-1", "6 6 35\nS....D\n......\n......\n......\n......\n......\n0 0 0\n");
  EXPECT_LT(catch_fault("longest-walk-refused", "out")["cases"], 3);
  EXPECT_THAT(contents("out/pending"), IsEmpty());
}

TEST_F(Campaigns, ADamagedFileIsNamedAndCostsNothingElse) {
  write("out/corpus/torn", "2 2 1\nSD\n");
  write("out/findings/mismatch-0/finding.json", "{");
  const RunResult result = tempter({"fuzz", "--time", "0.5", "--out", "out"});
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.errors,
              testing::AllOf(HasSubstr("corpus/torn:2:"), HasSubstr("finding.json: is damaged")));
}

TEST_F(Campaigns, AFindingThatCannotBeStoredIsStillReported) {
  write("out/findings", "a file where the folder belongs");
  const RunResult result = tempter({"fuzz", "--inject", "always-no", "--out", "out"});
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.output, HasSubstr("always-no says NO"));
  EXPECT_THAT(result.errors, HasSubstr("out/findings: cannot create"));
}

TEST_F(Campaigns, MergeKeepsCoverageAndOneOfEachFindingAndOnlyReads) {
  catch_fault("always-no", "a");
  catch_fault("always-no", "b");
  catch_fault("too-many-walls", "b");
  for (int copy = 0; copy < 30; ++copy)
    write(fmt::format("a/corpus/{}", copy), print_cases(Cases(1)) + std::string(copy, '\n'));
  tempter({"sweep", "--max-cells", "9", "--shard", "1/2", "--out", "a"});
  const auto before = std::pair(contents("a"), contents("b"));
  const Json merged = tempter_json({"merge", "a", "b", "--out", "c"}, 0);
  EXPECT_EQ(merged["findings"].size(), 2U);
  EXPECT_GT(merged["inputs_kept"], 0);
  EXPECT_LT(merged["inputs_kept"].get<int>(), merged["inputs_read"].get<int>() - 20);
  EXPECT_EQ(merged["sweeps"][0]["missing"], Json::array({2}));
  EXPECT_EQ(std::pair(contents("a"), contents("b")), before);
  tempter({"sweep", "--max-cells", "9", "--shard", "2/2", "--out", "d"});
  EXPECT_EQ(tempter_json({"merge", "d", "--out", "c"}, 0)["sweeps"][0]["cases"], 852'208);
  EXPECT_EQ(tempter({"merge", "a", "--out", "a/inner"}).code, 2);
}

TEST_F(Campaigns, TheScoreShowsWhatUniformMissesAndFailsOnAMiss) {
  const Json score = tempter_json({"faults", "--score", "--inject", "longest-walk-refused",
                                   "--seeds", "1", "--max-cases", "20000"},
                                  0)["faults"][0];
  EXPECT_EQ(score["cases_to_catch"]["uniform"], nullptr);
  EXPECT_GT(score["cases_to_catch"]["families"], 0);
  EXPECT_EQ(tempter({"faults", "--score", "--inject", "room-for-1000-answers", "--seeds", "1",
                     "--max-cases", "500"})
                .code,
            1);
}

TEST_F(Campaigns, AWorkerThatIsEndedFromOutsideIsNoFinding) {
  Command command =
      tempter_command({"fuzz", "--time", "300", "--jobs", "1", "--no-seeds", "--out", path("out")});
  command.arguments.insert(command.arguments.begin(), {"/bin/bash", "-c", R"sh(
      below() { for child in $(cat /proc/$1/task/*/children); do echo $child; below $child; done; }
      "$0" "$@" & campaign=$!
      until [ "$(ls out/corpus 2>/dev/null | wc -l)" -gt 20 ]; do sleep 0.05; done
      for each in $(below $campaign); do [[ $(readlink /proc/$each/exe) == *fuzz-solvers ]] && kill $each; done
      wait $campaign)sh"});
  const RunResult result = run(command);
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.errors, HasSubstr("from outside"));
  EXPECT_FALSE(fs::exists(path("out/findings")));
}

}  // namespace
}  // namespace tempter
