#include "cli/report/formats/csv.h"

#include <fmt/ranges.h>

#include <array>
#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/student_names.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr std::size_t kMostCellBytes = 2000;
/// Scripts may count the columns, so new ones go at the end.
constexpr std::array kCsvColumns{"path",     "language",     "verdict",     "summary", "diagnosis",
                                 "seconds",  "peak_kb",      "cases",       "notes",   "input",
                                 "expected", "actual",       "explanation", "student", "cause",
                                 "line",     "repair_edits", "share_right"};

/// The cells of one row, by the names of their columns.
using Cells = std::map<std::string_view, std::string>;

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

/// The input, the expected output and the actual one.
std::array<std::string, 3> failure_cells(const WordedReport& report) {
  if (!report.failure) return {};
  const WordedFailure& failure = *report.failure;
  if (report.is_own_problem) return {failure.input, failure.expected, failure.actual};
  if (!failure.maze) return {};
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
              {"explanation", fmt::format("{}{}", fmt::join(report.remark_texts(), " "),
                                          report.compiler_message)}};
  if (report.seconds) cells["seconds"] = fmt::format("{:.3f}", *report.seconds);
  if (report.peak_bytes) cells["peak_kb"] = std::to_string(*report.peak_bytes / 1024);
  if (const std::optional<CauseText>& cause = report.cause) {
    cells["cause"] = cause->kind;
    if (!cause->lines.empty()) cells["line"] = std::to_string(cause->lines[0]);
  }
  if (report.repair) cells["repair_edits"] = std::to_string(report.repair->edit_kinds.size());
  if (report.share_right) cells["share_right"] = fmt::format("{:.2f}", *report.share_right);
  return cells;
}

/// A skipped file, such as a platform's index.html, may lie above it. But one program alone does
/// not show where it is.
std::string folder_of_students(const ClassReport& report) {
  std::vector<std::string> paths = report.paths();
  const std::size_t programs = report.programs.size() + report.unjudged.size();
  if (programs > 1) paths.resize(programs);
  return shared_folder(paths);
}

}  // namespace

std::string csv_report(const ClassReport& report) {
  std::string text = "\uFEFF" + csv_row({kCsvColumns.begin(), kCsvColumns.end()});
  const std::string folder = folder_of_students(report);
  const auto add_row = [&](const std::string& path, Cells cells) {
    cells["path"] = path;
    cells["student"] = student_of(path, folder);
    std::vector<std::string> row;
    row.reserve(kCsvColumns.size());
    for (const char* column : kCsvColumns) row.push_back(cells[column]);
    text += csv_row(std::move(row));
  };
  for (const WordedReport& program : report.programs) add_row(program.path, program_cells(program));
  for (const std::string& path : report.unjudged) add_row(path, {{"summary", kNotJudged}});
  for (const SkippedFile& file : report.skipped) {
    add_row(file.name, {{"verdict", "skipped"}, {"summary", file.reason}});
  }
  return text;
}

}  // namespace tempter
