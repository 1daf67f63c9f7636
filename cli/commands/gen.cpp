#include "cli/commands/commands.h"
#include "cli/commands/own_problem.h"
#include "cli/options/shared.h"
#include "cli/report/formats/terminal.h"
#include "fuzz/generate/families.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

std::vector<Choice> family_choices() {
  std::vector<Choice> choices;
  for (const Family& family : families()) choices.push_back({family.name, family.description});
  return choices;
}

constexpr Option kFamily{"family", "NAME", "one family in place of the mix", "", family_choices};
constexpr Option kCaseCount{"count", "N", "how many cases", "100"};

ExitStatus run_own_gen(const Arguments& arguments) {
  arguments.forbid({kFamily}, "with a problem of your own");
  return generate_own_inputs(
      arguments, arguments.has(kCaseCount) ? arguments.number(kCaseCount, 1, UINT32_MAX) : 1);
}

ExitStatus run_gen(const Arguments& arguments) {
  arguments.forbid({option::kToolsUnconfined}, "without a problem of your own");
  constexpr std::uint64_t kCasesAtATime = limits::kMaxCasesPerFile;
  const Family* family = arguments.has(kFamily) ? &families()[arguments.choice(kFamily)] : nullptr;
  const int max_side = option::max_side(arguments);
  Random random(option::seed(arguments));
  for (std::uint64_t left = arguments.number(kCaseCount, 1, limits::kMaxGeneratedCases);
       left > 0;) {
    const Cases cases = generate(family, std::min(left, kCasesAtATime), random, max_side);
    left -= cases.size();
    std::string text;
    for (const Maze& maze : cases) append_case(text, maze);
    print(text);
  }
  print(kTerminator);
  return ExitStatus::Clean;
}

}  // namespace

Subcommand gen_command() {
  return {"gen",
          "",
          "write legal judge input",
          "Writes cases to standard output. Each family is named after what it breaks. "
          "For a problem of your own, writes one whole input for the seed, or --count of them one "
          "after another.",
          option::with_own_problem(
              {kFamily, kCaseCount, option::kSeed, option::kMaxSide, option::kToolsUnconfined}),
          {"gen --count 1000 --seed 7 > cases.in", "gen --family count-boundary --max-side 4",
           "gen --grammar input.ctd --seed 7"},
          run_gen,
          false,
          run_own_gen};
}

}  // namespace tempter
