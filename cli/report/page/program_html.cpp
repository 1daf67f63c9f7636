#include "cli/report/page/program_html.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/scan.h"
#include "cli/report/class_report.h"
#include "cli/report/page/markup.h"
#include "cli/report/page/svg.h"
#include "cli/report/source_excerpt.h"
#include "judge/maze/cases.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// A page with a whole class's largest inputs would not open. The stored finding has them.
constexpr std::size_t kLongestCopyableOwnInput = 20'000;

std::string folded_input_html(std::string_view input) {
  return "<details><summary>Input</summary>" + copyable_html(input) + "</details>";
}

std::string drawn_case_html(const DrawnCase& drawn) {
  const Maze maze = maze_in(drawn.text);
  std::string block = maze_svg(maze, drawn.path) + "<dl>";
  if (drawn.count > 1) {
    block += fmt::format("<dt>Case</dt><dd>{} of {}</dd>", with_commas(drawn.number),
                         with_commas(drawn.count));
  }
  return block + fmt::format(
                     "<dt>Steps</dt><dd>{}</dd><dt>Expected</dt><dd><b>{}</b> {}</dd>"
                     "<dt>Actual</dt><dd><b class=\"given\">{}</b></dd></dl>",
                     maze.steps(), yes_or_no(!drawn.path.empty()),
                     drawn.why_not.empty() ? "" : "(" + html(drawn.why_not) + ")",
                     html(drawn.given));
}

std::string spacing_html(const WordedFailure& failure) {
  return fmt::format(
      R"(<div class="outputs"><div><p class="aside">Expected output</p>{}</div>)"
      R"(<div><p class="aside">Its output, with blanks and line ends marked</p>{}</div></div>)",
      visible_blanks_html(abbreviated(failure.expected, 200)),
      visible_blanks_html(abbreviated(failure.actual, 200)));
}

std::string failure_html(const WordedReport& report, const WordedFailure& failure) {
  const std::string spacing = report.verdict == Verdict::PE ? spacing_html(failure) : "";
  if (report.is_own_problem) {
    return preformatted_html(failure.drawing) + spacing +
           (failure.input.size() > kLongestCopyableOwnInput ? ""
                                                            : folded_input_html(failure.input));
  }
  return R"(<div class="evidence">)" + (failure.maze ? drawn_case_html(*failure.maze) : "") +
         copyable_html(failure.input) + "</div>" + spacing + preformatted_html(failure.errors);
}

/// `opening` is HTML: a line's number, or the sign of a change.
std::string code_row(std::string_view tag, std::string_view opening, std::string_view code) {
  return fmt::format("<{0}><span>{1}</span><code>{2}</code></{0}>", tag, opening,
                     html(code, LineBreaks::Keep));
}

std::string source_html(const std::vector<ShownLine>& source) {
  std::string rows;
  int last = 0;
  for (const ShownLine& line : moved_left(source)) {
    if (last != 0 && line.number != last + 1) rows += code_row("div", "...", "");
    rows += code_row(line.is_marked ? "mark" : "div", std::to_string(line.number), line.text);
    last = line.number;
  }
  return rows.empty() ? "" : R"(<div class="code">)" + rows + "</div>";
}

std::string evidence_html(const CauseText& evidence) {
  return source_html(evidence.source) +
         paragraph_html(fmt::format("{}", fmt::join(evidence.sentences, " "))) +
         preformatted_html(evidence.drawing);
}

std::string repair_html(const WordedRepair& repair) {
  constexpr std::size_t kSignAndBlanks = 3;
  std::string rows;
  for (const std::string_view line : split(repair.changed_lines, "\n")) {
    const std::string_view code = line.substr(std::min(line.size(), kSignAndBlanks));
    if (line.starts_with('-')) {
      rows += code_row("del", "-", code);
    } else if (line.starts_with('+')) {
      rows += code_row("ins", "+", code);
    } else {
      rows += code_row("div", "...", "");
    }
  }
  return R"(<h4>Repair</h4><div class="code">)" + rows + "</div>" + paragraph_html(repair.testing);
}

std::string note_html(const WordedNote& note) {
  return fmt::format("<p><b>{}</b>: {}</p>{}{}", html(note.kind), html(note.message),
                     preformatted_html(note.source_line),
                     note.input ? folded_input_html(*note.input) : "");
}

}  // namespace

std::string badge_html(const WordedReport& report, bool strict) {
  return fmt::format(R"(<span class="verdict {}" title="{}">{}</span>)",
                     report.is_rejected(strict) ? "bad" : "good", meaning_of(report.verdict),
                     report.verdict_text(strict));
}

std::string program_html(const WordedReport& report) {
  std::string meaning(meaning_of(report.verdict));
  meaning[0] = static_cast<char>(meaning[0] - 'a' + 'A');
  const bool needs_verb = report.verdict == Verdict::AC;
  std::string page = fmt::format("<p><b>{}.</b> It {}{}.</p>{}", meaning, needs_verb ? "is " : "",
                                 html(report.summary), preformatted_html(report.compiler_message));
  if (report.failure) page += failure_html(report, *report.failure);
  if (report.cause) {
    page += "<h4>Cause: " + html(report.cause->headline) + "</h4>" + evidence_html(*report.cause);
  }
  for (const CauseText& seen : report.observations) {
    page += "<h4>Also seen: " + html(seen.headline) + "</h4>" + evidence_html(seen);
  }
  if (report.repair) page += repair_html(*report.repair);
  for (const Remark& remark : report.remarks) page += paragraph_html(remark.text);
  if (!report.notes.empty()) page += "<h4>Notes</h4>";
  for (const WordedNote& note : report.notes) page += note_html(note);
  return page;
}

}  // namespace tempter
