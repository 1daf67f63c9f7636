#include "cli/report/page/feedback.h"

#include <fmt/format.h>

#include <set>

#include "base/encoding.h"
#include "cli/report/page/html.h"
#include "cli/report/student_names.h"

namespace tempter {
namespace {

/// File systems take 255, and a number and the extension follow.
constexpr std::size_t kMostBytesOfAPageName = 200;

/// One that Windows takes too, and that is neither hidden nor like an option.
std::string page_name(std::string_view path) {
  std::string name = abbreviated(printable(path), kMostBytesOfAPageName);
  for (char& letter : name) {
    if (std::string_view(R"(/\:*?"<>|#)").find(letter) != std::string_view::npos) letter = '_';
  }
  name.erase(0, name.find_first_not_of(".-_ "));
  return name.empty() ? "program" : name;
}

}  // namespace

void write_feedback(const fs::path& folder, const ClassReport& report) {
  const std::string shared = shared_folder(report.paths());
  std::set<std::string> taken;
  for (const WordedReport& program : report.programs) {
    const std::string shown = program.path.substr(shared.size());
    const std::string stem = page_name(shown);
    std::string name = stem;
    for (int number = 2; !taken.insert(lower_case(name)).second; ++number) {
      name = fmt::format("{}-{}", stem, number);
    }
    // Waiting for the disk after each page would take longer than the rest of a second check.
    write_file(folder / (name + ".html"), feedback_page(program, shown, report.strict));
  }
}

}  // namespace tempter
