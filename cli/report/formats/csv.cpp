#include "cli/report/formats/csv.h"

#include <fmt/ranges.h>

#include <array>
#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/basis.h"
#include "cli/report/words/account_text.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kMostCellBytes = 2000;
/// Scripts may count the columns, so new ones go at the end.
constexpr std::array kCsvColumns{"path",     "language",     "verdict",     "summary", "diagnosis",
                                 "seconds",  "peak_kb",      "cases",       "notes",   "input",
                                 "expected", "actual",       "explanation", "student", "cause",
                                 "line",     "repair_edits", "share_right", "proof",   "basis",
                                 "left_out", "warnings"};
constexpr std::string_view kByteOrderMark = "\uFEFF";

/// The cells of one row, by the names of their columns.
using Cells = std::map<std::string_view, std::string>;

bool is_formula(std::string_view cell) { return trimmed(cell).find_first_of("=+-@") == 0; }

std::string csv_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    cell = printable(abbreviated(cell, kMostCellBytes));
    if (is_formula(cell)) cell.insert(0, "'");
    if (cell.find_first_of("\",; ") == std::string::npos) continue;
    replace_all(cell, "\"", "\"\"");
    cell = fmt::format("\"{}\"", cell);
  }
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

/// The input, the expected output and the actual one.
std::array<std::string, 3> failure_cells(const WordedReport& report) {
  if (!report.failure) return {};
  const WordedFailure& failure = *report.failure;
  if (!failure.maze) return {failure.input, failure.expected, failure.actual};
  return {failure.maze->listed, std::string(yes_or_no(!failure.maze->path.empty())),
          failure.maze->given};
}

Cells program_cells(const WordedReport& report) {
  const auto [input, expected, actual] = failure_cells(report);
  Cells cells{{"language", report.language},
              {"verdict", std::string(name_of(report.verdict))},
              {"summary", report.summary},
              {"diagnosis", report.diagnosis},
              {"cases", std::to_string(report.cases)},
              {"notes", report.note_kinds()},
              {"input", input},
              {"expected", expected},
              {"actual", actual},
              {"basis", basis_label(report)},
              {"left_out", fmt::format("{}", fmt::join(omission_texts(report.account), " "))},
              {"explanation", fmt::format("{}{}", fmt::join(report.remark_texts(), " "),
                                          report.compiler_message)}};
  if (report.seconds) cells["seconds"] = fmt::format("{:.3f}", *report.seconds);
  if (report.peak_bytes) cells["peak_kb"] = std::to_string(*report.peak_bytes / 1024);
  if (const std::optional<CauseText>& cause = report.cause) {
    cells["cause"] = cause->kind;
    if (!cause->lines.empty()) cells["line"] = std::to_string(cause->lines[0]);
  }
  if (report.proof) cells["proof"] = report.proof->status;
  if (report.repair) cells["repair_edits"] = std::to_string(report.repair->edits);
  if (report.share_right) cells["share_right"] = fmt::format("{:.2f}", *report.share_right);
  return cells;
}

}  // namespace

std::string csv_report(const ClassReport& report) {
  std::string text =
      std::string(kByteOrderMark) + csv_row({kCsvColumns.begin(), kCsvColumns.end()});
  for (const ClassRow& row : report.rows()) {
    Cells cells{{"summary", row.reason}};
    if (row.state == ClassRow::State::Skipped) cells["verdict"] = row.state_text();
    if (row.program != nullptr) {
      cells = program_cells(*row.program);
      cells["warnings"] = fmt::format("{}", fmt::join(report.warnings, " "));
    }
    cells["path"] = row.path;
    cells["student"] = row.student;
    std::vector<std::string> in_order;
    in_order.reserve(kCsvColumns.size());
    for (const char* column : kCsvColumns) in_order.push_back(cells[column]);
    text += csv_row(std::move(in_order));
  }
  return text;
}

bool is_csv_report(std::string_view beginning) {
  const std::string_view header = take_until(beginning, "\r\n");
  // An earlier release had fewer columns. With any other, somebody has worked on the table.
  return has_text(header, ",verdict,summary,diagnosis,") &&
         fmt::format("{}{}", kByteOrderMark, fmt::join(kCsvColumns, ",")).starts_with(header);
}

std::vector<std::string> paths_in_csv(std::string_view csv) {
  std::vector<std::string> paths;
  for (std::string_view row : split(after(csv, "\n"), "\n")) {
    std::string path;
    if (!row.starts_with('"')) path = row.substr(0, row.find(','));
    // Two quotes stand for one, and so read as the end of a piece and the start of the next.
    for (const char* joint = ""; row.starts_with('"'); joint = "\"") {
      row.remove_prefix(1);
      path.append(joint).append(take_until(row, "\""));
    }
    paths.push_back(path.starts_with('\'') && is_formula(path.substr(1)) ? path.substr(1) : path);
  }
  return paths;
}

}  // namespace tempter
