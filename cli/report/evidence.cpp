#include "cli/report/evidence.h"

#include <fmt/ranges.h>

#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/drawing.h"
#include "cli/report/layout.h"
#include "oracle/reference.h"
#include "oracle/text/printer.h"
#include "problems/bone/output_check.h"

namespace tempter {
namespace {

std::string what_it_gave(Verdict verdict, const Counterexample& example, std::size_t index) {
  if (verdict == Verdict::RE) return "a runtime error";
  if (verdict == Verdict::TLE || verdict == Verdict::MLE) return "no answer within the limit";
  const std::vector<bool> given = answers_in(example.actual);
  const bool only_answers = compare_output(example.actual, given) == Verdict::AC;
  if (only_answers && given.size() <= example.cases.size()) {
    return std::string(index < given.size() ? yes_or_no(given[index]) : "nothing");
  }
  return '"' + printable(abbreviated(example.actual, 30)) + '"';
}

}  // namespace

std::optional<Evidence> evidence_of(const SubmissionReport& report) {
  if (!report.counterexample) return std::nullopt;
  const Counterexample& example = *report.counterexample;
  if (example.cases.size() > 1 &&
      (report.verdict == Verdict::TLE || report.verdict == Verdict::MLE))
    return std::nullopt;
  const std::size_t index = example.failing_case();
  const Maze& maze = example.cases[index];
  const bool yes = example.expected[index];
  return Evidence{index,
                  maze,
                  path_of(maze),
                  std::string(yes_or_no(yes)),
                  what_it_gave(report.verdict, example, index),
                  yes ? "" : reference().why_not(maze)};
}

std::string next_command(const SubmissionReport& report, std::string_view judge_flags) {
  if (!report.finding || report.finding->folder.empty()) return "";
  return fmt::format("tempter replay {} --submission {}{}", path_word(report.finding->folder),
                     path_word(report.path), judge_flags);
}

std::string note_kinds(const SubmissionReport& report) {
  std::vector<std::string> kinds(report.notes.size());
  std::ranges::transform(report.notes, kinds.begin(), &Note::kind);
  return fmt::format("{}", fmt::join(kinds, ", "));
}

std::string verdict_counts(const std::vector<SubmissionReport>& reports) {
  std::map<Verdict, int, std::greater<>> counts;
  for (const SubmissionReport& report : reports) ++counts[report.verdict];
  std::string text;
  for (const auto& [verdict, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(verdict));
  return text;
}

}  // namespace tempter
