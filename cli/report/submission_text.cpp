#include "cli/report/submission_text.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/drawing.h"
#include "cli/report/explanation_text.h"
#include "cli/report/layout.h"
#include "cli/report/note_text.h"
#include "cli/report/own_failure_text.h"
#include "cli/report/reason_text.h"
#include "cli/report/repair_text.h"
#include "cli/report/report_words.h"
#include "cli/report/terminal.h"
#include "cli/report/trial_text.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr const char* kOnlyTesting = "This is testing, not proof.";

std::string verdict_word(const SubmissionReport& report, bool strict) {
  return highlighted(verdict_text(report, strict), !report.check.is_rejected(strict));
}

/// Set apart, so that a program's own words cannot pass for the report's.
std::string quoted_block(std::string_view text) {
  const std::string safe = printable(text, LineBreaks::Keep);
  std::string block;
  for (const std::string_view line : split(safe, "\n")) block += fmt::format("  | {}\n", line);
  return block;
}

std::string note_block(const Note& note) {
  const NoteText words = note_text(note);
  std::string text =
      wrapped(printable(fmt::format("{}: {}", words.kind, words.message)), 4).erase(0, 2);
  text += indented(quoted_block(words.source_line), 2);
  if (note.test) text += indented(listed_input(note.test->cases), 11).replace(4, 6, "input:");
  return text;
}

std::string evidence_block(const Explanation& explanation, const CauseText& evidence) {
  const std::vector<ShownLine> lines = shown_lines(explanation, evidence.lines);
  std::string text;
  for (const auto& [number, source] : lines) {
    text += fmt::format("  {:>{}} | {}\n", number, std::to_string(lines.back().number).size(),
                        printable(source, LineBreaks::Keep));
  }
  if (!evidence.sentences.empty()) {
    text += wrapped(printable(fmt::format("{}", fmt::join(evidence.sentences, " "))), 2);
  }
  if (!evidence.drawing.empty()) {
    text += "\n" + indented(printable(evidence.drawing, LineBreaks::Keep), 4);
  }
  return text + "\n";
}

std::string explanation_blocks(const SubmissionReport& report) {
  const Explanation& explanation = report.explanation;
  const ExplanationText evidence = explanation_text(report);
  std::string text = evidence.cause ? evidence_block(explanation, *evidence.cause) : "";
  for (const CauseText& seen : evidence.observations) text += evidence_block(explanation, seen);
  if (!explanation.repair) return text;
  return text + wrapped(repair_testing_text(*explanation.repair), 2) +
         indented(printable(changed_lines_text(*explanation.repair), LineBreaks::Keep), 2) + "\n";
}

std::string results_table(const CheckResult& result, bool strict) {
  std::vector<TableRow> rows{{"program", "verdict", "time", "cases", "cause and notes"}};
  for (const SubmissionReport& report : result.reports) {
    std::string cause = printable(abbreviated(short_cause(report), 60));
    if (!report.check.notes.empty())
      cause += (cause.empty() ? "" : "; ") + note_kinds(report.check.notes);
    rows.push_back({printable(report.path), verdict_word(report, strict),
                    report.check.seconds ? fmt::format("{:.3f} s", *report.check.seconds) : "",
                    with_commas(report.check.cases), cause});
  }
  for (const std::string& name : result.unjudged) {
    rows.push_back({printable(name), "not judged", "", "", "interrupted"});
  }
  for (const SkippedFile& file : result.skipped)
    rows.push_back({printable(file.name), "skipped", "", "", file.reason});
  return table(rows, "<<>><");
}

std::string_view obstacle_text(LineCoverage::Obstacle obstacle) {
  switch (obstacle) {
    case LineCoverage::Obstacle::NoGcov:
      return "gcov is not installed; install the package gcc";
    case LineCoverage::Obstacle::BuildFails:
      return "the program does not build for gcov";
    case LineCoverage::Obstacle::NoCounts:
      return "the program ends without writing gcov's counts, as after _exit";
    default:
      return "gcov's listing cannot be read";
  }
}

std::string lines_text(const LineCoverage& lines) {
  if (lines.lines_of_code == 0) {
    return wrapped(
        fmt::format("The lines never reached cannot be listed: {}.", obstacle_text(lines.obstacle)),
        0);
  }
  const std::string caveat = fmt::format(" ({} of {} took too long to trace)",
                                         lines.unfinished_inputs, counted(lines.inputs, "input"));
  std::string text =
      fmt::format("Lines never reached: {} of {}{}\n",
                  lines.unreached.empty() ? "none" : std::to_string(lines.unreached.size()),
                  lines.lines_of_code, lines.unfinished_inputs == 0 ? "" : caveat);
  for (const auto& [number, code] : lines.unreached)
    text += fmt::format("{:6}  {}\n", number, printable(abbreviated(code, 120)));
  return text;
}

std::string campaign_ending(const SubmissionCampaign& campaign, std::string_view other_guide) {
  std::string text;
  if (campaign.no_coverage) {
    text += wrapped(printable(fmt::format("It ran without coverage{}: {}.", other_guide,
                                          no_coverage_text(*campaign.no_coverage))),
                    0);
  }
  if (campaign.report.check.verdict != Verdict::AC) return text;
  return text +
         fmt::format("{} For a verdict with time and memory, run tempter check.\n", kOnlyTesting);
}

}  // namespace

std::string counterexample_text(const SubmissionReport& report) {
  if (report.own_problem) return own_counterexample_text(report);
  if (!report.maze || !report.check.failure) return "";
  const MazeEvidence& evidence = *report.maze;
  const Failure& failure = *report.check.failure;
  const std::span<const Maze> cases = evidence.cases;
  std::vector<std::string> remarks{fmt::format("expected {}", yes_or_no(evidence.path.has_value())),
                                   "got      " + given_text(failure, evidence)};
  if (!evidence.path) remarks.push_back("(" + reason_text(evidence.maze(), evidence.why_not) + ")");

  std::string text = listed_cases(cases.first(evidence.index));
  if (!text.empty()) text += "and then:\n";
  text += drawn_case(evidence.maze(), evidence.path, remarks);
  if (evidence.index + 1 < cases.size()) {
    text += "and then:\n" + listed_cases(cases.subspan(evidence.index + 1));
  }
  text = indented(text, 2) + "\n";
  if (failure.trial.verdict == Verdict::RE && !failure.trial.run.errors.empty()) {
    text += quoted_block(errors_excerpt(failure.trial.run.errors, 800)) + "\n";
  }
  return text;
}

std::string notes_text(const SubmissionReport& report) {
  std::string text;
  for (const Note& note : report.check.notes) text += note_block(note) + "\n";
  return text;
}

std::string submission_text(const SubmissionReport& report, bool strict,
                            std::string_view judge_flags) {
  std::string text = fmt::format("{}  {}  {}\n\n", printable(report.path),
                                 verdict_word(report, strict), printable(headline_of(report)));
  if (!report.compiler_message.empty()) text += quoted_block(report.compiler_message) + "\n";
  // Unless the maze shows a wrong answer, the cause has taken the place of what happened.
  const bool maze_shows_it =
      report.maze && report.check.verdict == Verdict::WA && report.maze->given;
  if (headline_of(report) != summary_of(report) && !maze_shows_it) {
    text += wrapped(printable("It " + summary_of(report) + "."), 2) + "\n";
  }
  text += counterexample_text(report) + explanation_blocks(report);
  for (const std::string& sentence : explanation_of(report)) {
    text += wrapped(printable(sentence), 2) + "\n";
  }
  text += notes_text(report);
  const std::string commands =
      indented(std::string(trimmed(fix_command(report, judge_flags) + "\n" +
                                   next_command(report, judge_flags))),
               2);
  return commands.empty() ? text : text + commands + "\n";
}

std::string check_text(const CheckResult& result, bool strict, std::string_view judge_flags) {
  const bool is_class = result.reports.size() + result.skipped.size() + result.unjudged.size() > 1;
  std::string text;
  bool any_accepted = false;
  bool any_strictly_rejected = false;
  for (const SubmissionReport& report : result.reports) {
    const bool accepted = report.check.verdict == Verdict::AC;
    if (!is_class || !accepted || !report.check.notes.empty())
      text += submission_text(report, strict, judge_flags);
    any_accepted = any_accepted || accepted;
    any_strictly_rejected = any_strictly_rejected || (accepted && report.check.is_rejected(strict));
  }
  if (is_class) {
    text += fmt::format("{}\n{}, in {}.\n", results_table(result, strict),
                        class_headline(result, strict), duration_text(result.seconds));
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
  const std::optional<Path>& path = slowest.path;
  remarks.push_back(fmt::format("the answer is {}", yes_or_no(path.has_value())));
  return fmt::format("The slowest of {} tried:\n\n{}\n", counted(slowest.mazes_tried, "maze"),
                     indented(drawn_case(slowest.maze, path, remarks), 2));
}

std::string submission_campaign_text(const SubmissionCampaign& campaign,
                                     std::string_view judge_flags) {
  return submission_text(campaign.report, false, judge_flags) +
         (campaign.lines ? lines_text(*campaign.lines) + "\n" : "") + campaign_ending(campaign, "");
}

std::string slowest_campaign_text(const SlowestForProgram& result, std::string_view judge_flags) {
  const SubmissionReport& report = result.campaign.report;
  // Only that one maze was judged. The others were weighed, and their answers not read.
  const std::string opening =
      report.check.failure
          ? submission_text(report, false, judge_flags)
          : fmt::format("{}  {}  {}\n\n{}", printable(report.path), verdict_word(report, false),
                        kSlowestMazePasses, notes_text(report));
  return opening + slowest_text(result.slowest, result.time_limit) +
         campaign_ending(result.campaign, ", guided by the clock");
}

}  // namespace tempter
