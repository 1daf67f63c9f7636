#include "cli/report/student_names.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <regex>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// No file system has longer names, and std::regex needs stack for each character.
constexpr std::size_t kLongestPlatformName = 1024;

/// Empty unless a platform made this name for a file or a folder.
std::string name_from_platform(const std::string& part) {
  static const std::array kForms{
      std::regex(R"((.+?)_\d+_assignsubmission_.*)"),           // Moodle
      std::regex(R"(.+_([^_]+)_attempt_\d{4}(?:-\d\d){5}.*)"),  // Blackboard
      std::regex(R"(\d+-\d+ - (.+?) ?- .*)"),                   // Brightspace
      std::regex(R"(([^_]+)_(?:LATE_|late_)?\d+_\d{3,}_.+)")};  // Canvas
  std::smatch match;
  for (const std::regex& form : kForms) {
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
  std::vector<std::string_view> below = split(std::string_view(path).substr(shared.size()), "/");
  for (const std::string_view part : below) {
    if (std::string name = name_from_platform(std::string(part)); !name.empty()) return name;
  }
  if (below.empty()) return "";
  std::string file = without_file_endings(std::string(below.back()));
  below.pop_back();
  for (const std::string_view folder : below) {
    if (std::string name = without_zip(folder); !names_nobody(name)) return name;
  }
  if (!names_nobody(file)) return file;
  const std::vector<std::string_view> above = split(shared, "/");
  for (const std::string_view folder : std::views::reverse(above)) {
    if (std::string name = name_from_platform(std::string(folder)); !name.empty()) return name;
    if (std::string name = without_zip(folder); !names_nobody(name)) return name;
  }
  return file;
}

}  // namespace tempter
