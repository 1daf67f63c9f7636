#include "cli/report/html.h"

#include <fmt/format.h>

#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/explanation_text.h"
#include "cli/report/note_text.h"
#include "cli/report/own_failure_text.h"
#include "cli/report/reason_text.h"
#include "cli/report/repair_text.h"
#include "cli/report/report_words.h"
#include "cli/report/svg.h"
#include "cli/report/trial_text.h"
#include "embedded/cli.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

/// All text reaches the page through here.
std::string html(std::string_view text, LineBreaks line_breaks = LineBreaks::Escape) {
  std::string safe = printable(text, line_breaks);
  for (const auto& [letter, entity] :
       {std::pair("&", "&amp;"), std::pair("<", "&lt;"), std::pair(">", "&gt;"),
        std::pair("\"", "&quot;"), std::pair("'", "&#39;")}) {
    replace_all(safe, letter, entity);
  }
  return safe;
}

std::string preformatted(std::string_view text) {
  return text.empty() ? "" : "<pre>" + html(text, LineBreaks::Keep) + "</pre>";
}

/// Its carriage returns are the point of a whitespace note.
std::string copyable(std::string_view input) {
  std::string safe = html(input, LineBreaks::Keep);
  if (!has_text(input, "\\r")) replace_all(safe, "\\r", "&#13;");
  return R"(<div class="input"><pre tabindex="0">)" + safe +
         R"(</pre><button type="button" class="copy">Copy input</button></div>)";
}

std::string badge(const SubmissionReport& report, bool strict) {
  return fmt::format(R"(<span class="verdict {}">{}</span>)",
                     report.check.is_rejected(strict) ? "bad" : "good",
                     verdict_text(report, strict));
}

std::string link_to(const CheckResult& result, std::size_t index) {
  return fmt::format(R"(<a href="#program-{}">{}</a>)", index, html(result.reports[index].path));
}

struct Cause {
  std::string title;
  std::string lesson;
  std::vector<std::size_t> programs;
};

std::string_view lesson_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::WA:
      return "No catalogued fault matches, so see each program's maze.";
    case Verdict::OLE:
      return "It was stopped for printing far more than the answers.";
    case Verdict::PE:
      return "Each answer goes alone on its own line.";
    default:
      return "";
  }
}

/// The most common first.
std::vector<Cause> causes_in(const CheckResult& result) {
  static const std::map<NoteKind, std::string_view> note_lessons{
      {NoteKind::UndefinedBehaviour,
       "It does what C and C++ leave undefined, so another compiler may break it."},
      {NoteKind::Whitespace, "CRLF or a stray blank breaks it."},
      {NoteKind::Terminator, "It fails if the file ends without 0 0 0."}};
  std::map<std::string, Cause> by_title;
  for (std::size_t index = 0; index < result.reports.size(); ++index) {
    const SubmissionReport& report = result.reports[index];
    const auto add = [&](const std::string& title, std::string_view lesson) {
      by_title.try_emplace(title, Cause{title, std::string(lesson), {}})
          .first->second.programs.push_back(index);
    };
    if (const Fault* fault = report.diagnosis.fault) {
      add(std::string(fault->name), fault->description);
    } else if (report.diagnosis.is_slow_on_wrong_parity) {
      add("TLE: slow where T has the wrong parity", "A search needs the parity cut to be in time.");
    } else if (report.check.verdict != Verdict::AC) {
      const bool has_own_figures =
          report.check.verdict == Verdict::MLE || report.check.verdict == Verdict::JE;
      add(fmt::format("{}{}", name_of(report.check.verdict),
                      has_own_figures ? "" : ": " + summary_of(report)),
          report.own_problem ? "" : lesson_of(report.check.verdict));
    }
    for (const Note& note : report.check.notes) {
      if (!note_lessons.contains(note.kind())) continue;
      add(fmt::format("note: {}", name_of(note.kind())), note_lessons.at(note.kind()));
    }
  }
  std::vector<Cause> causes;
  causes.reserve(by_title.size());
  for (auto& [title, cause] : by_title) causes.push_back(std::move(cause));
  std::ranges::sort(causes, {}, [](const Cause& cause) {
    return std::tuple(cause.title.starts_with("note: "), -std::ssize(cause.programs), cause.title);
  });
  return causes;
}

std::string causes_section(const CheckResult& result) {
  std::string items;
  for (const Cause& cause : causes_in(result)) {
    items += fmt::format(R"(<li><h3>{} <small>{}</small></h3><p>{}</p><p class="links">)",
                         html(cause.title), counted(cause.programs.size(), "program"),
                         html(cause.lesson));
    for (const std::size_t index : cause.programs) items += link_to(result, index) + " ";
    items += "</p></li>\n";
  }
  return items.empty() ? "" : "<h2>What to teach</h2>\n<ul id=\"causes\">\n" + items + "</ul>\n";
}

std::string table_section(const CheckResult& result, bool strict) {
  std::string page = "<h2>Programs</h2>\n<div class=\"scroll\"><table id=\"results\"><thead><tr>";
  for (const char* heading : {"Program", "Verdict", "Time", "Cause", "Notes"}) {
    page += fmt::format(R"(<th scope="col"><button type="button">{}</button></th>)", heading);
  }
  page += "</tr></thead><tbody>\n";
  for (std::size_t index = 0; index < result.reports.size(); ++index) {
    const SubmissionReport& report = result.reports[index];
    page += fmt::format(
        "<tr><td>{}</td><td>{}</td><td data-number=\"{}\">{}</td><td>{}</td><td>{}</td></tr>\n",
        link_to(result, index), badge(report, strict), report.check.seconds.value_or(-1),
        report.check.seconds ? fmt::format("{:.3f} s", *report.check.seconds) : "",
        html(abbreviated(short_cause(report), 100)), html(note_kinds(report.check.notes)));
  }
  page += "</tbody></table></div>\n";
  for (const std::string& name : result.unjudged) {
    page +=
        fmt::format("<p class=\"aside\">Not judged before the interrupt: {}.</p>\n", html(name));
  }
  for (const SkippedFile& file : result.skipped)
    page +=
        fmt::format("<p class=\"aside\">Skipped {}: {}.</p>\n", html(file.name), html(file.reason));
  return page;
}

std::string evidence_block(const Failure& failure, const std::optional<MazeEvidence>& evidence) {
  std::string block = "<div class=\"evidence\">";
  if (evidence) {
    block += maze_svg(evidence->maze(), evidence->path) + "<dl>";
    if (evidence->cases.size() > 1) {
      block += fmt::format("<dt>Case</dt><dd>{} of {}</dd>", with_commas(evidence->index + 1),
                           with_commas(evidence->cases.size()));
    }
    block += fmt::format(
        "<dt>Steps</dt><dd>{}</dd><dt>Expected</dt><dd><b>{}</b> "
        "{}</dd><dt>Actual</dt><dd><b>{}</b></dd></dl>",
        evidence->maze().steps(), yes_or_no(evidence->path.has_value()),
        evidence->path ? "" : html(reason_text(evidence->maze(), evidence->why_not)),
        html(given_text(failure, *evidence)));
  }
  block += copyable(failure.test.text) + "</div>";
  if (failure.trial.verdict != Verdict::RE) return block;
  return block + preformatted(errors_excerpt(failure.trial.run.errors, 2000));
}

std::string cause_block(const Explanation& explanation, const CauseText& evidence) {
  std::string source;
  for (const auto& [number, text] : shown_lines(explanation, evidence.lines)) {
    source += fmt::format("{:3} | {}\n", number, text);
  }
  return preformatted(source) + "<p>" +
         html(fmt::format("{}", fmt::join(evidence.sentences, " "))) + "</p>" +
         preformatted(evidence.drawing);
}

std::string explanation_block(const SubmissionReport& report) {
  const Explanation& explanation = report.explanation;
  const ExplanationText evidence = explanation_text(report);
  std::string block;
  if (evidence.cause) {
    block += "<p><b>" + html(evidence.cause->headline) + "</b></p>" +
             cause_block(explanation, *evidence.cause);
  }
  for (const CauseText& seen : evidence.observations) block += cause_block(explanation, seen);
  if (!explanation.repair) return block;
  return block + "<p>" + html(repair_testing_text(*explanation.repair)) + "</p>" +
         preformatted(changed_lines_text(*explanation.repair));
}

std::string own_evidence_block(const SubmissionReport& report, const Failure& failure) {
  // A page with a whole class's largest inputs would not open. The stored finding has them.
  constexpr std::size_t kLongestCopyableInput = 20'000;
  const std::string& input = failure.test.text;
  return preformatted(own_counterexample_text(report)) +
         (input.size() > kLongestCopyableInput
              ? ""
              : "<details><summary>Input</summary>" + copyable(input) + "</details>");
}

std::string program_section(const SubmissionReport& report, std::size_t index, bool strict,
                            std::string_view judge_flags) {
  std::string page =
      fmt::format("<article id=\"program-{}\"><h3>{} {}</h3><p>{}</p>", index,
                  badge(report, strict), html(report.path), html(summary_of(report)));
  page += preformatted(report.compiler_message);
  if (report.check.failure) {
    page += report.own_problem ? own_evidence_block(report, *report.check.failure)
                               : evidence_block(*report.check.failure, report.maze);
  }
  page += explanation_block(report);
  for (const std::string& sentence : explanation_of(report))
    page += "<p>" + html(sentence) + "</p>";
  for (const Note& note : report.check.notes) {
    const NoteText text = note_text(note);
    page += fmt::format("<p><b>{}</b>: {}</p>{}", text.kind, html(text.message),
                        preformatted(text.source_line));
    if (note.test) {
      page += "<details><summary>Input</summary>" + copyable(note.test->text) + "</details>";
    }
  }
  return page + preformatted(next_command(report, judge_flags)) + "</article>\n";
}

}  // namespace

std::string html_report(const CheckResult& result, bool strict, std::string_view judge_flags,
                        std::string_view footer) {
  std::string details;
  for (std::size_t index = 0; index < result.reports.size(); ++index)
    details += program_section(result.reports[index], index, strict, judge_flags);
  return fmt::format(fmt::runtime(cli_files().content("cli/report/page/page.html")),
                     fmt::arg("style", cli_files().content("cli/report/page/page.css")),
                     fmt::arg("script", cli_files().content("cli/report/page/page.js")),
                     fmt::arg("headline", class_headline(result, strict)),
                     fmt::arg("table", table_section(result, strict)),
                     fmt::arg("causes", causes_section(result)), fmt::arg("details", details),
                     fmt::arg("footer", html(trimmed(footer))));
}

}  // namespace tempter
