#include "cli/report/words/proof_text.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "cli/report/drawing.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"

namespace tempter {
namespace {

std::string_view place_text(const Rule& rule) {
  if (!rule.applies_inside_search()) return "The rule is taken to stand before the search.";
  if (rule.before_door_test) {
    return "The rule is taken to stand before the door test, so it is tested at every step from 0 "
           "to t, and on the door too.";
  }
  return "The rule is taken to stand after the door test, so it is tested at every step from 0 to "
         "t-1. If your program tests it before it looks for the door, add --before-door-test.";
}

std::string sound_text(const Proof& proof) {
  std::string text = fmt::format("it cuts no winning path in any of the {} legal cases\n",
                                 with_commas(proof.legal_cases));
  if (proof.never_holds)
    return text + "\n" +
           wrapped("Warning: it never holds where it is tested, so it cuts nothing.", 2);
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
                "changes the answer: there is none of up to " +
                std::to_string(kAlwaysSettledCells) +
                " cells, and the search among larger ones is bounded.";
      remarks = {"the answer is YES"};
    }
  }
  return fmt::format("{}\n\n{}\n  It holds with {}.\n{}", summary,
                     indented(drawn_case(refutation.maze, refutation.path, remarks), 2), values,
                     wrapped(meaning, 2));
}

std::string names_text(std::span<const Definition> definitions) {
  if (definitions.empty()) {
    return built_in_names_text() +
           " If your program counts in another way, say so with --let, as in --let x=x+1 or --let "
           "t=t-step.";
  }
  std::string text = built_in_names_text() + " In terms of those, your names were taken to mean:";
  for (const Definition& definition : definitions)
    text += fmt::format("\n{} = {}", definition.name, printable(definition.meaning.text));
  return text;
}

}  // namespace

std::string proof_text(const Rule& rule, std::span<const Definition> definitions,
                       const Proof& proof) {
  const std::optional<Refutation>& refutation = proof.refutation;
  return fmt::format("{}  {}  {}\n{}{}", printable(rule.text),
                     highlighted(refutation ? "unsound" : "sound", !refutation),
                     refutation ? unsound_text(rule, *refutation, proof.values) : sound_text(proof),
                     wrapped(place_text(rule), 2),
                     refutation ? "\n" + wrapped(names_text(definitions), 2) : "");
}

std::string_view place_name(const Rule& rule) {
  if (!rule.applies_inside_search()) return "before-search";
  return rule.before_door_test ? "before-door-test" : "after-door-test";
}

std::string built_in_names_text() {
  return "Here n and m are the rows and columns, t is the T of the input, and wall counts each X. "
         "The start is (sx, sy), the door is (dx, dy), and the search stands on (x, y) after step "
         "moves. Rows come first, and everything counts from 0.";
}

}  // namespace tempter
