#include "cli/report/page/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/basis.h"
#include "cli/report/page/feedback.h"
#include "cli/report/page/program_view.h"
#include "cli/report/page/template.h"
#include "cli/report/words/topics.h"
#include "judge/intake/students.h"

namespace tempter {
namespace {

constexpr std::size_t kMostBytesOfACause = 100;

/// For class.html.
class ClassView {
 public:
  explicit ClassView(const ClassReport& report)
      : report_(report), folder_(shared_folder(report.paths())) {}

  Json whole() const {
    const std::vector<Topic> topics = topics_in(report_.programs);
    const std::size_t skipped = report_.skipped.size();
    const std::size_t changes = report_.changes.size();
    Json view{{"legend", legend()},
              {"folder", printable(folder_.substr(0, folder_.rfind('/')))},
              {"skipped_count", skipped == 0 ? "" : counted(skipped, "skipped file")},
              {"has_topics", !topics.empty()},
              {"change_count", changes == 0 ? "" : counted(changes, "change")}};
    for (const Topic& topic : topics) view["topics"].push_back(topic_view(topic));
    for (const ProgramChange& change : report_.changes) {
      view["changes"].push_back(
          {{"name", name_view(shown(change.path))}, {"change", change_text(change)}});
    }
    for (const ClassRow& row : report_.rows())
      view[row.program != nullptr ? "programs" : "others"].push_back(row_view(row));
    return view;
  }

 private:
  /// Without the folder that the heading names.
  std::string_view shown(std::string_view path) const {
    return path.starts_with(folder_) ? path.substr(folder_.size()) : path;
  }

  Json legend() const {
    Json verdicts = Json::array();
    for (const auto& [verdict, letters] : std::views::reverse(kVerdicts)) {
      if (std::ranges::count(report_.programs, verdict, &WordedReport::verdict) == 0) continue;
      verdicts.push_back({{"verdict", letters},
                          {"style", is_rejected(verdict) ? "bad" : "good"},
                          {"meaning", meaning_of(verdict)}});
    }
    return verdicts;
  }

  Json topic_view(const Topic& topic) const {
    Json view{{"share", 100 * topic.programs.size() / report_.programs.size()},
              {"is_note", topic.basis == Topic::Basis::Note},
              {"title", topic.title},
              {"count", counted(topic.programs.size(), "program")},
              {"lesson", topic.lesson}};
    for (const std::size_t index : topic.programs) {
      view["links"].push_back(
          {{"index", index}, {"name", name_view(shown(report_.programs[index].path))}});
    }
    return view;
  }

  Json row_view(const ClassRow& row) const {
    if (row.program == nullptr) {
      return {{"path", printable(row.path)},
              {"name", name_view(shown(row.path))},
              {"student", student_beside(shown(row.path), row.student)},
              {"state", row.state_text()},
              {"reason", printable(row.reason)}};
    }
    const WordedReport& program = *row.program;
    Json view = program_view(program, shown(row.path), report_.strict);
    view.update({{"path", printable(row.path)},
                 {"index", row.program - report_.programs.data()},
                 {"cause", printable(abbreviated(program.short_cause(), kMostBytesOfACause))},
                 {"note_kinds", program.note_kinds()},
                 {"commands", next_commands(program, report_.judge_flags)}});
    if (program.seconds) view["seconds"] = fmt::format("{:.3f}", *program.seconds);
    if (program.share_right) view["percent"] = fmt::format("{:.0f}", 100 * *program.share_right);
    return view;
  }

  const ClassReport& report_;
  std::string folder_;
};

}  // namespace

std::string html_report(const ClassReport& report, std::string_view footer) {
  return filled_page({{"title", class_headline(report)},
                      {"meaning_of_ac", meaning_of_ac(report.programs)},
                      {"warnings", report.warnings},
                      {"class", ClassView(report).whole()},
                      {"footer", trimmed(footer)}});
}

bool is_html_report(std::string_view beginning) {
  return has_text(beginning, "\n<title>Tempter: ") && !is_feedback_page(beginning);
}

std::vector<std::string> paths_in_html(std::string_view page) {
  std::vector<std::string> paths;
  while (!(page = after(page, " data-path=\"")).empty())
    paths.push_back(unescaped(take_until(page, "\"")));
  return paths;
}

}  // namespace tempter
