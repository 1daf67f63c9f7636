#include "cli/report/submission_text.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/drawing.h"
#include "cli/report/evidence.h"
#include "cli/report/layout.h"
#include "cli/report/terminal.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr const char* kOnlyTesting = "This is testing, not proof.";

std::string verdict_word(const SubmissionReport& report) {
  return highlighted(name_of(report.verdict), report.verdict == Verdict::AC);
}

/// Set apart, so that a program's own words cannot pass for the report's.
std::string quoted_block(std::string_view text) {
  const std::string safe = printable(text, LineBreaks::Keep);
  std::string block;
  for (const std::string_view line : split(safe, "\n")) block += fmt::format("  | {}\n", line);
  return block;
}

std::string note_text(const Note& note) {
  std::string_view message = note.message;
  std::string text =
      wrapped(printable(fmt::format("{}: {}", note.kind, take_until(message, "\n"))), 4)
          .erase(0, 2);
  text += indented(quoted_block(message), 2);
  if (const auto cases = try_parse_cases(note.input.value_or("")); cases && !cases->empty()) {
    text += indented(listed_cases(*cases), 11).replace(4, 6, "input:");
  }
  return text;
}

std::string results_table(const CheckResult& result) {
  std::vector<TableRow> rows{{"program", "verdict", "time", "cases", "cause and notes"}};
  for (const SubmissionReport& report : result.reports) {
    std::string cause = report.diagnosis != nullptr     ? std::string(report.diagnosis->name)
                        : report.verdict != Verdict::AC ? printable(abbreviated(report.summary, 60))
                                                        : "";
    if (!report.notes.empty()) cause += (cause.empty() ? "" : "; ") + note_kinds(report);
    rows.push_back({printable(report.path), verdict_word(report),
                    report.seconds ? fmt::format("{:.3f} s", *report.seconds) : "",
                    with_commas(report.cases), cause});
  }
  for (const SkippedFile& file : result.skipped)
    rows.push_back({printable(file.name), "skipped", "", "", file.reason});
  return table(rows, "<<>><");
}

std::string lines_text(const LineCoverage& lines) {
  if (lines.lines_of_code == 0)
    return wrapped("The lines never reached cannot be listed: " + lines.caveat + ".", 0);
  std::string text =
      fmt::format("Lines never reached: {} of {}{}\n",
                  lines.unreached.empty() ? "none" : std::to_string(lines.unreached.size()),
                  lines.lines_of_code, lines.caveat.empty() ? "" : " (" + lines.caveat + ")");
  for (const auto& [number, code] : lines.unreached)
    text += fmt::format("{:6}  {}\n", number, printable(abbreviated(code, 120)));
  return text;
}

}  // namespace

std::string counterexample_text(const SubmissionReport& report) {
  const std::optional<Evidence> evidence = evidence_of(report);
  if (!evidence || !report.counterexample) return "";
  const std::span<const Maze> cases = report.counterexample->cases;
  std::vector<std::string> remarks{"expected " + evidence->expected, "got      " + evidence->got};
  if (!evidence->why_not.empty()) remarks.push_back("(" + evidence->why_not + ")");
  std::string text = listed_cases(cases.first(evidence->index));
  if (!text.empty()) text += "and then:\n";
  text += drawn_case(evidence->maze, evidence->path, remarks);
  if (evidence->index + 1 < cases.size())
    text += "and then:\n" + listed_cases(cases.subspan(evidence->index + 1));
  text = indented(text, 2) + "\n";
  if (report.verdict == Verdict::RE && !report.counterexample->errors.empty()) {
    text += quoted_block(abbreviated(report.counterexample->errors, 600)) + "\n";
  }
  return text;
}

std::string submission_text(const SubmissionReport& report, std::string_view judge_flags) {
  std::string text = fmt::format("{}  {}  {}\n\n", printable(report.path), verdict_word(report),
                                 printable(report.summary));
  if (!report.compiler_message.empty()) text += quoted_block(report.compiler_message) + "\n";
  text += counterexample_text(report);
  for (const std::string& sentence : report.explanation)
    text += wrapped(printable(sentence), 2) + "\n";
  for (const Note& note : report.notes) text += note_text(note) + "\n";
  const std::string next = next_command(report, judge_flags);
  return next.empty() ? text : text + "  " + next + "\n\n";
}

std::string check_text(const CheckResult& result, bool strict, std::string_view judge_flags) {
  const bool is_class = result.reports.size() + result.skipped.size() > 1;
  std::string text;
  bool any_accepted = false;
  bool any_strictly_rejected = false;
  for (const SubmissionReport& report : result.reports) {
    const bool accepted = report.verdict == Verdict::AC;
    if (!is_class || !accepted || !report.notes.empty())
      text += submission_text(report, judge_flags);
    any_accepted = any_accepted || accepted;
    any_strictly_rejected = any_strictly_rejected || (accepted && report.rejected(strict));
  }
  if (is_class) {
    text += fmt::format("{}\n{} in {}: {}.\n", results_table(result),
                        counted(result.reports.size(), "program"), duration_text(result.seconds),
                        verdict_counts(result.reports));
  }
  if (any_accepted) text += fmt::format("AC means right on the cases tried. {}\n", kOnlyTesting);
  if (any_strictly_rejected)
    text += "--strict rejects an AC with an undefined-behaviour, whitespace or incomplete note.\n";
  return text;
}

std::string slowest_text(const Slowest& slowest, std::optional<double> time_limit) {
  std::vector<std::string> remarks{fmt::format("takes {}{}", slowest.unfinished ? "more than " : "",
                                               duration_text(slowest.seconds))};
  if (time_limit)
    remarks[0] += fmt::format(", {:.0f}% of the {:g} s limit", 100 * slowest.seconds / *time_limit,
                              *time_limit);
  if (slowest.work) remarks.push_back(counted(*slowest.work, "unit") + " of counted work");
  const std::optional<Path> path = path_of(slowest.maze);
  remarks.push_back(fmt::format("the answer is {}", yes_or_no(path.has_value())));
  return fmt::format("The slowest of {} tried:\n\n{}\n", counted(slowest.mazes_tried, "maze"),
                     indented(drawn_case(slowest.maze, path, remarks), 2));
}

std::string submission_campaign_text(const SubmissionCampaign& campaign,
                                     std::string_view judge_flags) {
  std::string text = submission_text(campaign.report, judge_flags);
  if (campaign.slowest) text += slowest_text(*campaign.slowest, campaign.time_limit);
  if (campaign.lines) text += lines_text(*campaign.lines) + "\n";
  if (!campaign.blind_because.empty()) {
    text += wrapped(printable(fmt::format("It ran without coverage{}: {}.",
                                          campaign.slowest ? ", guided by the clock" : "",
                                          campaign.blind_because)),
                    0);
  }
  if (campaign.report.verdict == Verdict::AC)
    text +=
        fmt::format("{} For a verdict with time and memory, run tempter check.\n", kOnlyTesting);
  return text;
}

}  // namespace tempter
