#include "cli/report/words/cuts_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/drawing.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/proof_text.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kMostBytesOfACondition = 300;

std::string without_line_breaks(std::string_view source) {
  std::vector<std::string_view> words = split(source, " \t\r\n");
  std::erase(words, "");
  return abbreviated(fmt::format("{}", fmt::join(words, " ")), kMostBytesOfACondition);
}

std::string condition_text(const Cut& cut) {
  const std::string text = without_line_breaks(cut.text);
  return cut.is_negated ? fmt::format("not ({})", text) : text;
}

std::string_view status_name(CutStatus status) {
  if (status == CutStatus::NotUnderstood) return "not-understood";
  return status == CutStatus::Sound ? "sound" : "unsound";
}

std::string_view place_name(CutPlace place) {
  if (place == CutPlace::BeforeSearch) return "before-search";
  return place == CutPlace::BeforeDoorTest ? "before-door-test" : "after-door-test";
}

std::string_view place_words(CutPlace place) {
  if (place == CutPlace::BeforeSearch) return "before the search";
  return place == CutPlace::BeforeDoorTest ? "inside the search, before the door test"
                                           : "inside the search, after the door test";
}

std::string_view classic_name(ClassicCut cut) {
  if (cut == ClassicCut::Parity) return "parity";
  return cut == ClassicCut::Distance ? "distance" : "count";
}

std::string missing_cut_text(ClassicCut cut) {
  const std::string_view maze = cut == ClassicCut::Parity ? "whose T has the wrong parity"
                                : cut == ClassicCut::Distance
                                    ? "whose door is more than T steps away"
                                    : "that has fewer than T cells";
  return fmt::format("The {} cut is missing, or does not fire: the program searched a maze {}.",
                     classic_name(cut), maze);
}

std::string obstacle_sentence(const Cut& cut) {
  const std::string part =
      cut.obstacle_text.empty() ? "" : fmt::format(" ({})", without_line_breaks(cut.obstacle_text));
  switch (cut.obstacle) {
    case CutObstacle::Grid:
      return fmt::format(
          "It tests the grid or another array{}, and a rule knows only how many walls there are.",
          part);
    case CutObstacle::Function:
      return fmt::format("It uses a function that is no simple formula{}.", part);
    case CutObstacle::Variable:
      return fmt::format("It uses a variable whose meaning was not found{}.", part);
    case CutObstacle::UnsureVariable:
      return fmt::format(
          "It may use a variable that is not set afresh, in a plain way, for each maze{}.", part);
    case CutObstacle::Arithmetic:
      return fmt::format("It uses a value or an operation that a rule does not have{}.", part);
    case CutObstacle::OneMoveOnly:
      return "It depends on the direction of a move, and a rule knows only where the search "
             "stands.";
    case CutObstacle::Undefined:
      return "That rule divides by zero or overflows on some legal case.";
    case CutObstacle::DiffersFromProgram:
      return "On a traced run, the program computed something else than that rule.";
    case CutObstacle::NeverRan:
      return "No traced run came to it, so that rule could not be checked against the program.";
    case CutObstacle::None:
      break;
  }
  return "";
}

std::string where_it_holds_text(const Cut& cut, const CutCounterexample& example,
                                const CutReport& report) {
  const std::string when =
      cut.place == CutPlace::BeforeSearch
          ? "before the search begins"
          : fmt::format("on the path drawn, {} from {}", counted(example.step, "step"),
                        report.searches_from_door ? "D" : "S");
  return fmt::format("It holds {}, with {}.", when, example.values);
}

std::string run_text(const CutCounterexample& example) {
  if (example.is_confirmed) return "The program was run on this maze, and answers NO.";
  if (example.answered_right == example.mazes_tried) {
    return fmt::format(
        "But the program still gives the right answer: it was run on {} where this cut gives up a "
        "winning path, and said YES each time.",
        counted(example.mazes_tried, "maze"));
  }
  return fmt::format(
      "The program was run on {} where this cut gives up a winning path, and said YES on {}. No "
      "run showed that this cut makes it answer NO.",
      counted(example.mazes_tried, "maze"), example.answered_right);
}

std::string drawn_example(const CutCounterexample& example) {
  return drawn_case(example.maze, example.path,
                    example.is_confirmed ? std::vector<std::string>{"expected YES", "got      NO"}
                                         : std::vector<std::string>{"the answer is YES"});
}

std::string cut_text(const Cut& cut, const CutReport& report) {
  const std::string status =
      cut.status == CutStatus::NotUnderstood
          ? "not understood"
          : highlighted(status_name(cut.status), cut.status == CutStatus::Sound);
  std::string text = fmt::format("line {}{}  {}  {}\n", cut.line,
                                 cut.file.empty() ? "" : " of " + printable(cut.file), status,
                                 printable(condition_text(cut)));
  if (!cut.rule.empty()) text += fmt::format("  rule:  {}\n", cut.rule);
  text += fmt::format("  place: {}\n", place_words(cut.place));
  if (cut.never_fires)
    text += wrapped("It can never fire: it is false on every cell of every legal case.", 2);
  if (cut.status == CutStatus::NotUnderstood) text += wrapped(printable(obstacle_sentence(cut)), 2);
  if (const auto& example = cut.counterexample) {
    text += fmt::format(
        "\n{}\n{}", indented(drawn_example(*example), 2),
        wrapped(where_it_holds_text(cut, *example, report) + " " + run_text(*example), 2));
  }
  return text + "\n";
}

std::string meanings_text(const CutReport& report) {
  std::vector<TableRow> rows;
  rows.reserve(report.meanings.size());
  for (const auto& [name, meaning] : report.meanings)
    rows.push_back({printable(name), "= " + meaning});
  const std::string_view direction =
      report.searches_from_door
          ? " This program searches from D to S, so its start is D and its door is S."
          : "";
  return wrapped(fmt::format("{}{} Each verdict rests on this reading of the program's variables, "
                             "which was found by watching them:",
                             built_in_names_text(), direction),
                 0) +
         "\n" + indented(table(rows, "<<"), 2) + "\n";
}

std::ptrdiff_t count_with(const CutReport& report, CutStatus status) {
  return std::ranges::count(report.cuts, status, &Cut::status);
}

}  // namespace

std::string cuts_text(std::string_view name, const CutReport& report) {
  std::string text;
  for (const Cut& cut : report.cuts) text += cut_text(cut, report);
  for (const ClassicCut cut : report.missing) text += wrapped(missing_cut_text(cut), 0) + "\n";
  if (report.cuts.empty()) return text + fmt::format("No cut was found in {}.\n", printable(name));
  if (!report.meanings.empty()) text += meanings_text(report);
  return text + fmt::format("{} has {}: {} sound, {} unsound, {} not understood.\n",
                            printable(name), counted(report.cuts.size(), "cut"),
                            count_with(report, CutStatus::Sound),
                            count_with(report, CutStatus::Unsound),
                            count_with(report, CutStatus::NotUnderstood));
}

Json cuts_json(const CutReport& report) {
  Json object{{"cuts", Json::array()},
              {"missing_cuts", Json::array()},
              {"meanings", Json::array()},
              {"searches_from_door", report.searches_from_door}};
  for (const Cut& cut : report.cuts) {
    Json example;
    if (const auto& found = cut.counterexample)
      example = {{"input", print_cases({&found->maze, 1})},
                 {"confirmed", found->is_confirmed},
                 {"values", found->values}};
    object["cuts"].push_back(
        {{"line", cut.line},
         {"text", json_string(condition_text(cut))},
         {"rule", cut.rule},
         {"status", status_name(cut.status)},
         {"counterexample", example},
         {"place", place_name(cut.place)},
         {"never_fires", cut.never_fires},
         {"reason",
          cut.obstacle == CutObstacle::None ? Json() : json_string(obstacle_sentence(cut))}});
    if (!cut.file.empty()) object["cuts"].back()["file"] = json_string(cut.file);
  }
  for (const ClassicCut cut : report.missing) object["missing_cuts"].push_back(classic_name(cut));
  for (const auto& [name, meaning] : report.meanings)
    object["meanings"].push_back({{"name", json_string(name)}, {"meaning", meaning}});
  return object;
}

void add_example_of(const Cut& cut, const CutReport& report, CauseText& text) {
  if (!cut.counterexample) return;
  text.sentences.emplace_back(where_it_holds_text(cut, *cut.counterexample, report) + " " +
                              run_text(*cut.counterexample));
  text.drawing = drawn_example(*cut.counterexample);
}

std::string proved_cuts_text(const CutReport& report) {
  std::string text;
  for (const CutStatus status : {CutStatus::Sound, CutStatus::Unsound, CutStatus::NotUnderstood}) {
    std::vector<std::string> cuts;
    for (const Cut& cut : report.cuts) {
      if (cut.status == status)
        cuts.push_back(fmt::format("{} (line {})", condition_text(cut), cut.line));
    }
    if (cuts.empty()) continue;
    const std::string_view opening =
        status == CutStatus::Sound     ? "Proved sound for every legal maze"
        : status == CutStatus::Unsound ? "Unsound, although no run showed a wrong answer from it"
                                       : "Not understood, and so not proved";
    text += fmt::format("{}: {}. ", opening, fmt::join(cuts, "; "));
  }
  return text.empty()
             ? ""
             : text +
                   "The proof is about these cuts alone; the rest of the program was only tested.";
}

}  // namespace tempter
