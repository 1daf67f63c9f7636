#include "cli/report/page/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/scan.h"
#include "cli/report/page/markup.h"
#include "cli/report/page/program_html.h"
#include "cli/report/student_names.h"
#include "cli/report/words/topics.h"
#include "embedded/cli.h"

namespace tempter {
namespace {

constexpr const char* kWhatAcMeans =
    "AC means right on the cases tried: this is testing, not proof.";
constexpr std::size_t kMostBytesOfACause = 100;

/// All three are HTML.
std::string whole_page(std::string_view title, std::string_view body, std::string_view footer) {
  return fmt::format(fmt::runtime(cli_files().content("cli/report/page/page.html")),
                     fmt::arg("style", cli_files().content("cli/report/page/page.css")),
                     fmt::arg("script", cli_files().content("cli/report/page/page.js")),
                     fmt::arg("title", title), fmt::arg("body", body), fmt::arg("footer", footer));
}

std::string number_cell(std::string_view label, std::optional<double> number,
                        std::string_view text) {
  if (!number) return R"(<td data-number=""></td>)";
  return fmt::format(R"(<td data-number="{}" data-label="{}">{}</td>)", *number, label, text);
}

class ClassPage {
 public:
  explicit ClassPage(const ClassReport& report)
      : report_(report), folder_(shared_folder(report.paths())) {}

  std::string body() const { return heading() + lessons() + changes() + results() + details(); }

 private:
  /// Without the folder that the heading names.
  std::string name(std::string_view path) const {
    return name_html(path.starts_with(folder_) ? path.substr(folder_.size()) : path);
  }

  std::string link(std::size_t index) const {
    return fmt::format(R"(<a href="#program-{}">{}</a>)", index,
                       name(report_.programs[index].path));
  }

  std::string heading() const {
    std::string legend;
    for (const auto& [verdict, letters] : std::views::reverse(kVerdicts)) {
      if (std::ranges::count(report_.programs, verdict, &WordedReport::verdict) == 0) continue;
      legend += fmt::format(R"(<li><span class="verdict {}">{}</span> {}</li>)",
                            is_rejected(verdict) ? "bad" : "good", letters, meaning_of(verdict));
    }
    std::string about = report_.is_own_problem ? "" : "Tempter of the Bone. ";
    if (folder_.size() > 1) {
      about += fmt::format("The files are in <b>{}</b>. ",
                           name_html(folder_.substr(0, folder_.size() - 1)));
    }
    if (!report_.skipped.empty()) {
      about +=
          fmt::format("The table also lists {}. ", counted(report_.skipped.size(), "skipped file"));
    }
    return fmt::format("<h1>{}</h1>\n<ul id=\"legend\">{}</ul>\n<p class=\"aside\">{}{}</p>\n",
                       html(class_headline(report_)), legend, about, kWhatAcMeans);
  }

  std::string topic_item(const Topic& topic) const {
    std::string links;
    for (const std::size_t index : topic.programs) links += link(index) + " ";
    return fmt::format(
        R"(<li style="--share: {}%"><details><summary><h3>{}{} <small>{}</small></h3></summary>)"
        "<p class=\"links\">{}</p></details>{}</li>\n",
        100 * topic.programs.size() / report_.programs.size(),
        topic.basis == Topic::Basis::Note ? "Note: " : "", html(topic.title),
        counted(topic.programs.size(), "program"), links, paragraph_html(topic.lesson));
  }

  std::string lessons() const {
    std::string items;
    for (const Topic& topic : topics_in(report_.programs)) items += topic_item(topic);
    return items.empty() ? "" : "<h2>What to teach</h2>\n<ol id=\"causes\">\n" + items + "</ol>\n";
  }

  std::string changes() const {
    if (report_.changes.empty()) return "";
    std::string items;
    for (const ProgramChange& change : report_.changes) {
      items += fmt::format("<li>{} {}.</li>", name(change.path), change_text(change));
    }
    return fmt::format(
        "<details id=\"changes\"><summary>{} since the last check</summary><ul>{}</ul></details>\n",
        counted(report_.changes.size(), "change"), items);
  }

  std::string row(std::size_t index) const {
    const WordedReport& program = report_.programs[index];
    return fmt::format(
        "<tr id=\"row-{}\"><td>{}</td><td>{}</td>{}{}<td>{}</td><td>{}</td></tr>\n", index,
        link(index), badge_html(program, report_.strict),
        number_cell("Time", program.seconds, fmt::format("{:.3f} s", program.seconds.value_or(0))),
        number_cell("Right", program.share_right,
                    fmt::format("{:.0f}%", 100 * program.share_right.value_or(0))),
        html(abbreviated(program.short_cause(), kMostBytesOfACause)), html(program.note_kinds()));
  }

  std::string row_without_verdict(std::string_view path, std::string_view state,
                                  std::string_view reason) const {
    return fmt::format(
        "<tr><td>{0}</td><td><span class=\"verdict none\">{1}</span></td>{2}{2}<td>{3}</td>"
        "<td></td></tr>\n",
        name(path), state, number_cell("", {}, ""), html(reason));
  }

  std::string results() const {
    std::string page = fmt::format(
        "<h2>Programs</h2>\n<p class=\"aside\">Time is CPU time on {}. Right is the share of a "
        "fixed set of cases that the program answers rightly.</p>\n"
        "<table id=\"results\"><thead><tr>",
        report_.is_own_problem ? "the slowest input" : "the timing file");
    for (const char* heading : {"Program", "Verdict", "Time", "Right", "Cause", "Notes"}) {
      page += fmt::format(R"(<th scope="col"><button type="button">{}</button></th>)", heading);
    }
    page += "</tr></thead><tbody>\n";
    for (std::size_t index = 0; index < report_.programs.size(); ++index) page += row(index);
    for (const std::string& path : report_.unjudged) {
      page += row_without_verdict(path, "not judged", "the check was interrupted");
    }
    for (const SkippedFile& file : report_.skipped) {
      page += row_without_verdict(file.name, "skipped", file.reason);
    }
    return page + "</tbody></table>\n";
  }

  std::string details() const {
    std::string page = "<h2>Details</h2>\n";
    for (std::size_t index = 0; index < report_.programs.size(); ++index) {
      const WordedReport& program = report_.programs[index];
      page += fmt::format(
          "<article id=\"program-{0}\"><h3>{1} {2}</h3>{3}{4}<p class=\"back\">"
          "<a href=\"#row-{0}\">Back to the table</a> <a href=\"#top\">Back to the top</a></p>"
          "</article>\n",
          index, badge_html(program, report_.strict), name(program.path), program_html(program),
          preformatted_html(next_commands(program, report_.judge_flags)));
    }
    return page;
  }

  const ClassReport& report_;
  std::string folder_;
};

}  // namespace

std::string html_report(const ClassReport& report, std::string_view footer) {
  return whole_page(html(class_headline(report)), ClassPage(report).body(),
                    html(trimmed(footer), LineBreaks::Keep));
}

std::string feedback_page(const WordedReport& report, std::string_view name, bool strict) {
  return whole_page(
      html(name),
      fmt::format("<h1>{} {}</h1>\n{}\n", badge_html(report, strict), name_html(name),
                  program_html(report)),
      fmt::format("Checked by Tempter. {}", report.verdict == Verdict::AC ? kWhatAcMeans : ""));
}

}  // namespace tempter
