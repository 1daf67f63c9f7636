#include "cli/report/student_names.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <regex>
#include <span>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// No file system has longer names, and std::regex needs stack for each character.
constexpr std::size_t kLongestPlatformName = 1024;

/// Empty unless a platform made this name for a file or a folder. The forms that are only numbers
/// and dashes also fit the name of a class, so they are not tried on a folder that everybody
/// shares.
std::string name_from_platform(const std::string& part, bool is_shared) {
  static const std::array kForms{
      std::regex(R"((.+?)_\d+_assignsubmission_.*)"),           // Moodle
      std::regex(R"(.+_([^_]+)_attempt_\d{4}(?:-\d\d){5}.*)"),  // Blackboard
      std::regex(R"(\d+-\d+ - (.+?) ?- .*)"),                   // Brightspace
      std::regex(R"(([^_]+)_(?:LATE_|late_)?\d+_\d{3,}_.+)")};  // Canvas
  constexpr std::size_t kFormsWithAWord = 2;
  std::smatch match;
  for (const std::regex& form :
       std::span(kForms).first(is_shared ? kFormsWithAWord : kForms.size())) {
    if (part.size() <= kLongestPlatformName && std::regex_match(part, match, form)) return match[1];
  }
  return "";
}

/// Without "#2" for a program of a post, and without extensions such as ".cpp.txt".
std::string without_file_endings(const std::string& part) {
  static const std::regex endings(
      R"((\.(c|cc|cp|cpp|cxx|c\+\+|java|py3?|pas|pp|dpr))?(\.[a-z][a-z0-9+]{0,3})?~?(#\d+)?$)",
      std::regex::icase);
  return part.size() > kLongestPlatformName ? part : std::regex_replace(part, endings, "");
}

/// A name that many students would choose.
bool names_nobody(const std::string& name) {
  constexpr std::array<std::string_view, 10> kCommonNames{
      "", ".", "..", "main", "solution", "program", "src", "source", "code", "1010"};
  return std::ranges::count(kCommonNames, lower_case(name)) > 0;
}

std::string without_zip(std::string_view folder) {
  if (lower_case(folder).ends_with(".zip")) folder.remove_suffix(4);
  return std::string(folder);
}

}  // namespace

std::string shared_folder(const std::vector<std::string>& paths) {
  std::string shared = paths.empty() ? "" : paths[0];
  for (const std::string& path : paths) {
    shared.erase(std::ranges::mismatch(shared, path).in1, shared.end());
  }
  return shared.substr(0, shared.rfind('/') + 1);
}

std::string student_of(const std::string& path, const std::string& shared) {
  // A file that was skipped may lie outside the folder of the programs.
  const std::string top = shared_folder({path, shared});
  const std::vector<std::string_view> above = split(top, "/");
  std::size_t depth = 0;
  for (const std::string_view part : split(path, "/")) {
    const bool is_shared = depth++ < above.size();
    if (std::string name = name_from_platform(std::string(part), is_shared); !name.empty())
      return name;
  }
  std::vector<std::string_view> below = split(std::string_view(path).substr(top.size()), "/");
  if (below.empty()) return "";
  std::string file = without_file_endings(std::string(below.back()));
  if (!path.ends_with('/')) below.pop_back();
  for (const std::string_view folder : below) {
    if (std::string name = without_zip(folder); !names_nobody(name)) return name;
  }
  if (!names_nobody(file)) return file;
  for (const std::string_view folder : std::views::reverse(above)) {
    if (std::string name = without_zip(folder); !names_nobody(name)) return name;
  }
  return file;
}

}  // namespace tempter
