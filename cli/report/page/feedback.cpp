#include "cli/report/page/feedback.h"

#include <fmt/format.h>

#include <cassert>
#include <map>
#include <set>

#include "base/encoding.h"
#include "base/places.h"
#include "base/scan.h"
#include "cli/report/basis.h"
#include "cli/report/page/program_view.h"
#include "cli/report/page/template.h"
#include "judge/intake/students.h"

namespace tempter {
namespace {

/// File systems take 255, and a number and the extension follow.
constexpr std::size_t kMostBytesOfAPageName = 200;
/// As in page.html. A hash of the program's place follows, a blank, and one of the page's name.
constexpr std::string_view kStampOpening = R"(<meta name="tempter-feedback" content=")";

/// One that Windows takes too, and that is neither hidden nor like an option.
std::string page_stem(const WordedReport& program, std::string_view shown) {
  const std::string student = printable(program.student);
  std::string name = printable(student.empty() ? shown : fs::path(shown).filename().string());
  const bool names_student = name.starts_with(student) &&
                             std::isalnum(static_cast<unsigned char>(name[student.size()])) == 0;
  if (!student.empty() && !names_student) name.insert(0, student + "_");
  name = abbreviated(name, kMostBytesOfAPageName);
  for (char& letter : name) {
    if (has_text(R"(/\:*?"<>|#)", {&letter, 1})) letter = '_';
  }
  name.erase(0, name.find_first_not_of(".-_ "));
  return name.empty() ? "program" : name;
}

class PageFolder {
 public:
  explicit PageFolder(const fs::path& folder) : folder_(real_place(folder)) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
      const std::string name = entry.path().filename();
      taken_.insert(lower_case(name));
      if (!name.ends_with(".html") || entry.is_symlink(ignored)) continue;
      const std::string beginning = beginning_of(entry.path());
      std::string_view stamp = after(beginning, kStampOpening);
      const std::string key(take_until(stamp, " "));
      // A page that was copied or renamed has become the user's.
      if (stamp.starts_with(content_hash(name))) names_[key] = name;
    }
  }

  void write(const WordedReport& program, std::string_view shown, const ClassReport& report) {
    const std::string key = key_of(program.path);
    std::string& name = names_[key];
    if (name.empty()) name = unused_name(page_stem(program, shown));
    assert(fs::path(name).filename() == name);
    // Waiting for the disk after each page would take longer than the rest of a second check.
    // The view has nothing of the other programs, so the page can show nothing of them.
    write_file(folder_ / name,
               filled_page({{"title", printable(shown)},
                            {"stamp", key + " " + content_hash(name)},
                            {"warnings", report.warnings},
                            {"feedback", program_view(program, shown, report.strict)},
                            {"footer", "Checked by Tempter. " + meaning_of_ac({program})}}));
  }

 private:
  /// It stays the same if the class and the pages move together.
  std::string key_of(const fs::path& program) const {
    const fs::path place = real_place(program.parent_path() / ".") / program.filename();
    return content_hash(place.lexically_relative(folder_).string());
  }

  std::string unused_name(const std::string& stem) {
    std::string name = stem + ".html";
    for (int number = 2; !taken_.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}.html", stem, number);
    return name;
  }

  fs::path folder_;
  /// In lower case, as the pages may be copied to Windows.
  std::set<std::string> taken_;
  /// By the key of their programs.
  std::map<std::string, std::string> names_;
};

}  // namespace

void write_feedback(const fs::path& folder, const ClassReport& report) {
  const std::string shared = shared_folder(report.paths());
  PageFolder pages(folder);
  for (const WordedReport& program : report.programs)
    pages.write(program, program.path.substr(shared.size()), report);
}

bool is_feedback_page(std::string_view beginning) { return has_text(beginning, kStampOpening); }

}  // namespace tempter
