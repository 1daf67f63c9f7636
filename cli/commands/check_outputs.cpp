#include "cli/commands/check_outputs.h"

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/log.h"
#include "base/places.h"
#include "base/store/findings.h"
#include "cli/commands/junit_file.h"
#include "cli/commands/outputs.h"
#include "cli/report/page/feedback.h"

namespace tempter {
namespace {

/// A report holds its paths as they are printed.
fs::path printed_place(const fs::path& path) {
  return printable(real_place(without_program_number(path)).string());
}

/// A path into an archive counts while the archive is there.
bool is_still_there(const fs::path& path) {
  const fs::path place = real_place(without_program_number(path));
  const fs::path existing = nearest_existing(place);
  return existing == place || !fs::is_directory(existing);
}

bool has_one_student(const SubmissionList& submissions) {
  std::set<std::string> students;
  for (const Submission& program : submissions.programs)
    students.insert(program.student.empty() ? program.name : program.student);
  return students.size() == 1;
}

/// Another class may take the report's name, and so may this class after students have left.
void require_whole_class(const Arguments& arguments, const SubmissionList& submissions,
                         const Option& report,
                         std::vector<std::string> (*paths_in)(std::string_view)) {
  const fs::path file = real_place(arguments.text(report));
  if (!arguments.has(report) || !fs::is_regular_file(file)) return;
  const std::vector<std::string> earlier = paths_in(read_file(file, limits::kMaxArchiveMb));
  std::vector<fs::path> checked;
  std::ranges::transform(arguments.paths(), std::back_inserter(checked), printed_place);
  std::vector<std::string> left_out;
  std::ranges::copy_if(earlier, std::back_inserter(left_out), [&](const std::string& path) {
    const fs::path place = printed_place(path);
    return std::ranges::none_of(checked,
                                [&](const fs::path& top) { return is_within(place, top); });
  });
  if (earlier.size() < 2 || left_out.empty()) return;
  const bool is_same_class = left_out.size() < earlier.size();
  if (has_one_student(submissions) ||
      (is_same_class && std::ranges::any_of(left_out, is_still_there))) {
    throw InputError(
        "--{} {}: reports on a class, and this check leaves out {} of it, such as {}. Check the "
        "whole class, where only what has changed is judged again, or choose another name",
        report.name, arguments.text(report), counted(left_out.size(), "file"), left_out[0]);
  }
}

}  // namespace

std::function<bool(const fs::path&)> own_output(const Arguments& arguments) {
  std::vector<fs::path> reports;
  for (const Option& option : arguments.options()) {
    if (option.writes == Writes::Report && arguments.has(option))
      reports.push_back(real_place(arguments.text(option)));
  }
  const fs::path out = real_place(arguments.text(option::kOut));
  const fs::path pages = arguments.has(kFeedback) ? real_place(arguments.text(kFeedback)) : "";
  return [=](const fs::path& path) {
    const fs::path file = real_place(path);
    const fs::path folder = file.parent_path();
    return std::ranges::count(reports, file) > 0 ||
           (folder == pages && is_feedback_page(beginning_of(file))) ||
           (folder == out / "results" && file.extension() == ".result") ||
           (folder.parent_path() == out / "findings" && is_finding_folder(folder));
  };
}

void require_room_for_reports(const Arguments& arguments, const SubmissionList& submissions) {
  if (arguments.has(kFeedback) && !can_write_in(arguments.text(kFeedback)))
    throw InputError("--feedback {}: no folder can be written there", arguments.text(kFeedback));
  require_whole_class(arguments, submissions, kHtml, paths_in_html);
  require_whole_class(arguments, submissions, kCsv, paths_in_csv);
}

void write_check_reports(const Arguments& arguments, const ClassReport& report,
                         const std::string& footer) {
  const LoggedStep step("check", "write the reports");
  if (arguments.has(kHtml))
    write_file_atomically(arguments.text(kHtml), html_report(report, footer));
  if (arguments.has(kCsv)) write_file_atomically(arguments.text(kCsv), csv_report(report));
  write_junit(arguments, junit_cases(report), report.seconds);
  write_ci_reports(arguments, report);
  // Last, so that no page takes the name of a report.
  if (arguments.has(kFeedback)) write_feedback(arguments.text(kFeedback), report);
}

}  // namespace tempter
