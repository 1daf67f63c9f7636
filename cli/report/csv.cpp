#include "cli/report/csv.h"

#include <fmt/ranges.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/evidence.h"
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
  if (!report.counterexample) return "";
  std::string text;
  for (const Maze& maze : report.counterexample->cases)
    text += (text.empty() ? "" : "; ") + one_line(maze);
  return text;
}

}  // namespace

std::string csv_report(const std::vector<SubmissionReport>& reports) {
  std::string text = "\uFEFF" + csv_row({"path", "language", "verdict", "summary", "diagnosis",
                                         "seconds", "peak_kb", "cases", "notes", "input",
                                         "expected", "actual", "explanation"});
  for (const SubmissionReport& report : reports) {
    const Evidence evidence = evidence_of(report).value_or(Evidence());
    text +=
        csv_row({report.path, report.language, std::string(name_of(report.verdict)), report.summary,
                 std::string(report.diagnosis != nullptr ? report.diagnosis->name : ""),
                 report.seconds ? fmt::format("{:.3f}", *report.seconds) : "",
                 report.peak_bytes ? std::to_string(*report.peak_bytes / 1024) : "",
                 std::to_string(report.cases), note_kinds(report), cases_in_a_cell(report),
                 evidence.expected, evidence.got,
                 fmt::format("{}{}", fmt::join(report.explanation, " "), report.compiler_message)});
  }
  return text;
}

}  // namespace tempter
