#include "base/encoding.h"
#include "cli/commands/commands.h"
#include "cli/options/shared.h"
#include "cli/report/drawing.h"
#include "cli/report/json.h"
#include "cli/report/layout.h"
#include "cli/report/terminal.h"
#include "oracle/prove/prover.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

std::string sound_text(const Proof& proof) {
  std::string text = fmt::format("it cuts no winning path in any of the {} legal cases\n",
                                 with_commas(proof.legal_cases));
  if (!proof.cases_cut) return text;
  return text +
         fmt::format(
             "\n  It answers NO for {} of them ({:.2f}%).\n", with_commas(*proof.cases_cut),
             100 * static_cast<double>(*proof.cases_cut) / static_cast<double>(proof.legal_cases));
}

std::string unsound_text(const Rule& rule, const Refutation& refutation,
                         const std::string& values) {
  std::string summary = "it answers NO where a path exists";
  std::string meaning = "This is the smallest such maze.";
  std::vector<std::string> remarks{"expected YES", "got      NO"};
  if (rule.applies_inside_search()) {
    const std::string cut =
        fmt::format("It cuts the path drawn after {}", counted(refutation.step, "step"));
    meaning = cut + ", and every other path too, so a search that uses it really answers NO.";
    if (!refutation.changes_answer) {
      summary = "it cuts a winning path, though another survives";
      meaning = cut +
                ", but a search that uses it still answers YES here. No maze was found on which it "
                "changes the answer: "
                "there is none of up to 12 cells, and the search among larger ones is bounded.";
      remarks = {"the answer is YES"};
    }
  }
  return fmt::format("{}\n\n{}\n  It holds with {}.\n{}", summary,
                     indented(drawn_case(refutation.maze, refutation.path, remarks), 2), values,
                     wrapped(meaning, 2));
}

ExitStatus run_prove(const Arguments& arguments) {
  const Rule rule = parse_rule(arguments.operands()[0]);
  const Proof proof = prove(rule, option::jobs(arguments));
  const std::optional<Refutation>& refutation = proof.refutation;
  if (arguments.has(option::kJson)) {
    Json example;
    if (refutation) {
      example = {{"input", print_cases({&refutation->maze, 1})},
                 {"changes_answer", refutation->changes_answer},
                 {"values", proof.values}};
    }
    print_json({{"rule", rule.text},
                {"sound", !refutation},
                {"legal_cases", proof.legal_cases},
                {"cases_cut", or_null(proof.cases_cut)},
                {"counterexample", example}});
  } else {
    print(fmt::format(
        "{}  {}  {}", printable(rule.text),
        highlighted(refutation ? "unsound" : "sound", !refutation),
        refutation ? unsound_text(rule, *refutation, proof.values) : sound_text(proof)));
  }
  return refutation ? ExitStatus::Finding : ExitStatus::Clean;
}

}  // namespace

Subcommand prove_command() {
  return {"prove",
          "RULE",
          "prove or refute a pruning rule over every legal case",
          "RULE is the condition under which a program answers NO: a C integer expression over n m "
          "t wall sx sy dx dy, with abs, min and max. "
          "Coordinates count from 0, and x is the row. A rule that also uses x, y or step abandons "
          "a branch inside the search, at every step from 0 to t-1.",
          {option::kJobs, option::kJson},
          {"prove 'n*m-wall<=t'", "prove 't-step-abs(dx-x)-abs(dy-y)<=0'"},
          run_prove,
          false};
}

}  // namespace tempter
