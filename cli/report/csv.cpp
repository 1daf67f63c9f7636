#include "cli/report/csv.h"

#include <fmt/ranges.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/note_text.h"
#include "cli/report/report_words.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kMostCellBytes = 2000;

std::string csv_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    cell = printable(abbreviated(cell, kMostCellBytes));
    if (cell.find_first_of("=+-@") == cell.find_first_not_of(' ') && !cell.empty())
      cell.insert(0, "'");
    if (cell.find_first_of("\",; ") == std::string::npos) continue;
    replace_all(cell, "\"", "\"\"");
    cell = fmt::format("\"{}\"", cell);
  }
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

std::string cases_in_a_cell(const SubmissionReport& report) {
  if (report.own_problem && report.check.failure) return report.check.failure->test.text;
  if (!report.maze) return "";
  std::string text;
  for (const Maze& maze : report.maze->cases) text += (text.empty() ? "" : "; ") + one_line(maze);
  return text;
}

}  // namespace

std::string csv_report(const CheckResult& result) {
  const std::vector<std::string> columns{
      "path",  "language", "verdict", "summary",  "diagnosis", "seconds",    "peak_kb",
      "cases", "notes",    "input",   "expected", "actual",    "explanation"};
  std::string text = "\uFEFF" + csv_row(columns);
  for (const SubmissionReport& report : result.reports) {
    const bool is_drawn = report.maze && report.check.failure;
    const Failure* own =
        report.own_problem && report.check.failure ? &*report.check.failure : nullptr;
    const Fault* fault = report.diagnosis.fault;
    text += csv_row(
        {report.path, report.language, std::string(name_of(report.check.verdict)),
         summary_of(report), std::string(fault != nullptr ? fault->name : ""),
         report.check.seconds ? fmt::format("{:.3f}", *report.check.seconds) : "",
         report.check.peak_bytes ? std::to_string(*report.check.peak_bytes / 1024) : "",
         std::to_string(report.check.cases), note_kinds(report.check.notes),
         cases_in_a_cell(report),
         own ? own->test.expected
             : std::string(is_drawn ? yes_or_no(report.maze->path.has_value()) : ""),
         own        ? own->trial.run.output
         : is_drawn ? given_text(*report.check.failure, *report.maze)
                    : "",
         fmt::format("{}{}", fmt::join(explanation_of(report), " "), report.compiler_message)});
  }
  for (const std::string& name : result.unjudged) {
    std::vector<std::string> cells{name, "", "", "not judged: the check was interrupted"};
    cells.resize(columns.size());
    text += csv_row(cells);
  }
  return text;
}

}  // namespace tempter
