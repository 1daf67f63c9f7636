#include "cli/report/html.h"

#include <fmt/format.h>

#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/evidence.h"
#include "cli/report/svg.h"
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

/// `input` is Tempter's own, and its carriage returns are the point of a whitespace note.
std::string copyable(std::string input) {
  replace_all(input, "\r", "&#13;");
  return R"(<div class="input"><pre tabindex="0">)" + input +
         R"(</pre><button type="button" class="copy">Copy input</button></div>)";
}

std::string badge(Verdict verdict) {
  return fmt::format(R"(<span class="verdict {}">{}</span>)",
                     verdict == Verdict::AC ? "good" : "bad", name_of(verdict));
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
    case Verdict::TLE:
      return "A search needs the parity cut to be in time.";
    case Verdict::OLE:
      return "A loop that prints never ends.";
    case Verdict::PE:
      return "Each answer goes alone on its own line.";
    default:
      return "";
  }
}

/// The most common first.
std::vector<Cause> causes_in(const CheckResult& result) {
  static const std::map<std::string, std::string_view> habits{
      {kUndefinedBehaviour,
       "It does what C and C++ leave undefined, so another compiler may break it."},
      {kWhitespace, "It reads single characters, so CRLF or a stray blank breaks it."},
      {kTerminatorNeeded, "It does not check for the end of the file."}};
  std::map<std::string, Cause> by_title;
  for (std::size_t index = 0; index < result.reports.size(); ++index) {
    const SubmissionReport& report = result.reports[index];
    const auto add = [&](const std::string& title, std::string_view lesson) {
      by_title.try_emplace(title, Cause{title, std::string(lesson), {}})
          .first->second.programs.push_back(index);
    };
    if (report.diagnosis != nullptr) {
      add(std::string(report.diagnosis->name), report.diagnosis->description);
    } else if (report.verdict != Verdict::AC) {
      const bool has_own_figures = report.verdict == Verdict::MLE || report.verdict == Verdict::JE;
      add(fmt::format("{}{}", name_of(report.verdict),
                      has_own_figures ? "" : ": " + report.summary),
          lesson_of(report.verdict));
    }
    for (const Note& note : report.notes) {
      if (habits.contains(note.kind)) add("note: " + note.kind, habits.at(note.kind));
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

std::string table_section(const CheckResult& result) {
  std::string page = "<h2>Programs</h2>\n<div class=\"scroll\"><table id=\"results\"><thead><tr>";
  for (const char* heading : {"Program", "Verdict", "Time", "Cause", "Notes"}) {
    page += fmt::format(R"(<th scope="col"><button type="button">{}</button></th>)", heading);
  }
  page += "</tr></thead><tbody>\n";
  for (std::size_t index = 0; index < result.reports.size(); ++index) {
    const SubmissionReport& report = result.reports[index];
    const std::string cause = report.diagnosis != nullptr     ? std::string(report.diagnosis->name)
                              : report.verdict == Verdict::AC ? ""
                                                              : report.summary;
    page += fmt::format(
        "<tr><td>{}</td><td>{}</td><td data-number=\"{}\">{}</td><td>{}</td><td>{}</td></tr>\n",
        link_to(result, index), badge(report.verdict), report.seconds.value_or(-1),
        report.seconds ? fmt::format("{:.3f} s", *report.seconds) : "",
        html(abbreviated(cause, 100)), html(note_kinds(report)));
  }
  page += "</tbody></table></div>\n";
  for (const SkippedFile& file : result.skipped)
    page +=
        fmt::format("<p class=\"aside\">Skipped {}: {}.</p>\n", html(file.name), html(file.reason));
  return page;
}

std::string evidence_block(const SubmissionReport& report, const Counterexample& example) {
  std::string block = "<div class=\"evidence\">";
  if (const std::optional<Evidence> evidence = evidence_of(report)) {
    block += maze_svg(evidence->maze, evidence->path) + "<dl>";
    if (example.cases.size() > 1)
      block += fmt::format("<dt>Case</dt><dd>{} of {}</dd>", with_commas(evidence->index + 1),
                           with_commas(example.cases.size()));
    block += fmt::format(
        "<dt>Steps</dt><dd>{}</dd><dt>Expected</dt><dd><b>{}</b> "
        "{}</dd><dt>Actual</dt><dd><b>{}</b></dd></dl>",
        evidence->maze.steps(), evidence->expected, html(evidence->why_not), html(evidence->got));
  }
  return block + copyable(print_cases(example.cases)) + "</div>" +
         (report.verdict == Verdict::RE ? preformatted(example.errors) : "");
}

std::string program_section(const SubmissionReport& report, std::size_t index,
                            std::string_view judge_flags) {
  std::string page = fmt::format("<article id=\"program-{}\"><h3>{} {}</h3><p>{}</p>", index,
                                 badge(report.verdict), html(report.path), html(report.summary));
  page += preformatted(report.compiler_message);
  if (report.counterexample) page += evidence_block(report, *report.counterexample);
  for (const std::string& sentence : report.explanation) page += "<p>" + html(sentence) + "</p>";
  for (const Note& note : report.notes) {
    std::string_view source_line = note.message;
    const std::string_view message = take_until(source_line, "\n");
    page +=
        fmt::format("<p><b>{}</b>: {}</p>{}", note.kind, html(message), preformatted(source_line));
    if (note.input)
      page += "<details><summary>Input</summary>" + copyable(*note.input) + "</details>";
  }
  return page + preformatted(next_command(report, judge_flags)) + "</article>\n";
}

}  // namespace

std::string html_report(const CheckResult& result, std::string_view judge_flags,
                        std::string_view footer) {
  std::string details;
  for (std::size_t index = 0; index < result.reports.size(); ++index)
    details += program_section(result.reports[index], index, judge_flags);
  return fmt::format(fmt::runtime(cli_files().content("cli/report/page/page.html")),
                     fmt::arg("style", cli_files().content("cli/report/page/page.css")),
                     fmt::arg("script", cli_files().content("cli/report/page/page.js")),
                     fmt::arg("headline", counted(result.reports.size(), "program") + ": " +
                                              verdict_counts(result.reports)),
                     fmt::arg("table", table_section(result)),
                     fmt::arg("causes", causes_section(result)), fmt::arg("details", details),
                     fmt::arg("footer", html(trimmed(footer))));
}

}  // namespace tempter
