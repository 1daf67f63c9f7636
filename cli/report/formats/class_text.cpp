#include "cli/report/formats/class_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/encoding.h"
#include "cli/report/basis.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/account_text.h"
#include "cli/report/words/submission_text.h"

namespace tempter {
namespace {

constexpr std::size_t kMostBytesOfACauseInARow = 60;
/// More would push the table off the screen. The JSON and the page have them all.
constexpr std::size_t kMostChangesInATerminal = 30;

TableRow program_row(const WordedReport& program, bool strict) {
  std::vector<std::string> remarks{
      printable(abbreviated(program.short_cause(), kMostBytesOfACauseInARow)), basis_label(program),
      program.note_kinds()};
  std::erase(remarks, "");
  return {printable(program.path),
          highlighted(program.verdict_text(strict), !program.is_rejected(strict)),
          program.seconds ? fmt::format("{:.3f} s", *program.seconds) : "",
          with_commas(program.cases), fmt::format("{}", fmt::join(remarks, "; "))};
}

std::string class_table(const ClassReport& report) {
  std::vector<TableRow> rows{{"program", "verdict", "time", "cases", "cause and notes"}};
  for (const ClassRow& row : report.rows()) {
    rows.push_back(row.program != nullptr
                       ? program_row(*row.program, report.strict)
                       : TableRow{printable(row.path), std::string(row.state_text()), "", "",
                                  printable(row.reason)});
  }
  return table(rows, "<<>><");
}

/// Programs that have only a row may still lack some extra cases, and mostly the same ones.
std::string omissions_of_plain_programs(const ClassReport& report) {
  std::map<std::string, std::vector<std::string>> paths;
  for (const WordedReport& program : report.programs) {
    if (!is_plain_ac(program)) continue;
    for (const std::string& sentence : omission_texts(program.account))
      paths[sentence].push_back(program.path);
  }
  std::string text;
  for (const auto& [sentence, some] : paths)
    text += wrapped(printable(fmt::format("{}: {}", fmt::join(some, ", "), sentence)), 0);
  return text;
}

std::string changes_since_last_check(const ClassReport& report) {
  const std::vector<ProgramChange>& changes = report.changes;
  if (changes.empty()) {
    const bool says_so = !report.reused.empty() && report.programs.size() > 1;
    return says_so ? "Nothing has changed since the last check.\n" : "";
  }
  std::string text = "Since the last check:\n";
  const std::size_t listed = std::min(changes.size(), kMostChangesInATerminal);
  for (const ProgramChange& change : std::span(changes).first(listed))
    text += fmt::format("  {} {}.\n", printable(change.path), change_text(change));
  if (listed == changes.size()) return text;
  return text + fmt::format("  ... and {} more.\n", with_commas(changes.size() - listed));
}

}  // namespace

std::string class_text(const ClassReport& report) {
  const bool is_class = report.rows().size() > 1;
  std::string text;
  for (const WordedReport& program : report.programs) {
    if (!is_class || !is_plain_ac(program))
      text += submission_text(program, report.strict, report.judge_flags);
  }
  return text + class_summary(report);
}

std::string class_summary(const ClassReport& report) {
  const bool is_class = report.rows().size() > 1;
  std::string text;
  if (is_class) {
    text += fmt::format("{}\n{}, in {}.\n{}", class_table(report), class_headline(report),
                        duration_text(report.seconds), omissions_of_plain_programs(report));
  }
  text += wrapped(reuse_text(report), 0) + changes_since_last_check(report);
  // The report on one proved program has said this already.
  if (is_class || std::ranges::none_of(report.programs, is_proved_ac))
    text += wrapped(meaning_of_ac(report.programs), 0);
  if (std::ranges::any_of(report.programs, [&](const WordedReport& program) {
        return program.is_rejected_only_by(report.strict);
      })) {
    text += "--strict rejects an AC with an undefined-behaviour, whitespace or incomplete note.\n";
  }
  for (const std::string& warning : report.warnings) text += wrapped(printable(warning), 0);
  return text;
}

}  // namespace tempter
