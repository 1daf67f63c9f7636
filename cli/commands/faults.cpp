#include "base/encoding.h"
#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "fuzz/score.h"

namespace tempter {
namespace {

constexpr Option kScore{"score", "",
                        "measure how many cases each strategy needs to catch each fault"};
const Option kSeedCount{"seeds", "N", "take the median over this many seeds",
                        table_text("{}", ScoreOptions().seeds)};
const Option kMaxCases{"max-cases", "N", "count a miss after this many cases",
                       table_text("{}", ScoreOptions().max_cases)};

Json fault_json(const Fault& fault) {
  return {{"name", fault.name}, {"description", fault.description}};
}

void list_faults(const Arguments& arguments) {
  Json list = Json::array();
  std::string text;
  for (const Fault& fault : fault_catalogue()) {
    list.push_back(fault_json(fault));
    text += fmt::format("{}\n{}", fault.name, wrapped(fault.description, 4));
  }
  arguments.has(option::kJson) ? print_json({{"faults", list}}) : print(text);
}

void print_scores(const Arguments& arguments, const ScoreOptions& options,
                  const std::vector<FaultScore>& scores) {
  Json object{{"seed", options.seed},
              {"seeds", options.seeds},
              {"max_cases", options.max_cases},
              {"faults", Json::array()}};
  std::vector<TableRow> rows{{"fault"}};
  for (const FaultScore& score : scores) {
    Json entry = fault_json(*score.fault);
    rows.push_back({std::string(score.fault->name)});
    for (std::size_t strategy = 0; strategy < kStrategyNames.size(); ++strategy) {
      const CasesToCatch& median = score.medians[strategy];
      entry["cases_to_catch"][std::string(kStrategyNames[strategy])] = or_null(median);
      rows.back().push_back(median ? with_commas(*median) : "missed");
    }
    object["faults"].push_back(entry);
  }
  rows.push_back({"gain over uniform"});
  for (std::size_t strategy = 0; strategy < kStrategyNames.size(); ++strategy) {
    const auto gain = gain_over_uniform(scores, static_cast<Strategy>(strategy), options.max_cases);
    object["gain_over_uniform"][std::string(kStrategyNames[strategy])] = or_null(gain);
    rows.front().emplace_back(kStrategyNames[strategy]);
    rows.back().push_back(gain ? fmt::format("{:.0f}x", *gain) : "-");
  }
  const std::string legend = fmt::format(
      "Cases to the first catch: the median of {}, and a miss after {}. libfuzzer starts from an "
      "empty corpus. "
      "The gain is a geometric mean over the faults for which uniform needs more than 1,000.",
      counted(options.seeds, "seed"), with_commas(options.max_cases));
  arguments.has(option::kJson) ? print_json(object)
                               : print(table(rows, "<>>>>>") + "\n" + wrapped(legend, 0) +
                                       option::reproduction(arguments, options.seed));
}

ExitStatus run_faults(const Arguments& arguments) {
  if (!arguments.has(kScore)) {
    arguments.forbid(
        {kSeedCount, kMaxCases, option::kInject, option::kSeed, option::kJobs, option::kMaxSide},
        "without --score");
    list_faults(arguments);
    return ExitStatus::Clean;
  }
  ScoreOptions options{{},
                       option::seed(arguments),
                       arguments.small_number(kSeedCount, 1, limits::kMaxScoreSeeds),
                       arguments.number(kMaxCases, 1, limits::kMaxScoreCases),
                       option::max_side(arguments),
                       option::jobs(arguments)};
  const Fault* only = option::fault(arguments);
  for (const Fault& fault : fault_catalogue()) {
    if (only == nullptr || only == &fault) options.faults.push_back(&fault);
  }
  const std::vector<FaultScore> scores = score_faults(options, ProgressMeter("score").callback());
  print_scores(arguments, options, scores);
  const auto slips_through = [](const FaultScore& score) {
    return !score.medians[kLibFuzzer] || !score.medians[kCorpus];
  };
  return std::ranges::any_of(scores, slips_through) ? ExitStatus::Finding : ExitStatus::Clean;
}

}  // namespace

Subcommand faults_command() {
  using namespace option;
  return {"faults",
          "",
          "list the catalogue of broken solvers, or measure how fast each is caught",
          "The faults show that the harness can fail, and give names to the mistakes in "
          "submissions. --score exits 1 if a campaign from an empty "
          "corpus, or the shipped corpus, misses one.",
          {kScore, kInject.saying("score only this fault"), kSeedCount, kMaxCases, kSeed, kMaxSide,
           kJobs, kJson},
          {"faults", "faults --score"},
          run_faults};
}

}  // namespace tempter
