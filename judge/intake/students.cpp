#include "judge/intake/students.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <regex>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/archive.h"

namespace tempter {
namespace {

/// No file system has longer names, and std::regex needs stack for each character.
constexpr std::size_t kLongestPlatformName = 1024;

enum class Platform : std::uint8_t { Moodle, Blackboard, Brightspace, Canvas };

struct Reading {
  Platform platform;
  PlatformName name;
  /// Canvas numbers each file, and Blackboard has the time of the attempt here.
  std::string serial;
};

std::optional<Reading> read_platform_name(const std::string& part) {
  // In the order of Platform. The groups are the person, a number, a serial and the file's name.
  static const std::array kForms{
      std::regex(R"((.+?)_(\d+)_assignsubmission_()(?:file_?|onlinetext_?)?(.*))"),
      std::regex(R"((.+)()_attempt_(\d{4}(?:-\d\d){5})_?(.*))"),
      std::regex(R"((?=\d+-\d+ - (.+?) ?- )(\d+)-\d+ - .+? ?- (.*?)(?: - (.*))?)"),
      std::regex(
          R"((?:LATE_)?(anon(?=_)|[^_]+)_(?:LATE_|late_)?(\d+|[[:alnum:]]{5})_(\d{3,})_(.+))")};
  std::smatch match;
  for (std::size_t form = 0; form < kForms.size() && part.size() <= kLongestPlatformName; ++form) {
    if (!std::regex_match(part, match, kForms.at(form))) continue;
    Reading reading{static_cast<Platform>(form), {match[1], match[2], "", match[4]}, match[3]};
    PlatformName& name = reading.name;
    const bool is_canvas = reading.platform == Platform::Canvas;
    if (is_canvas && name.person != "anon" &&
        name.number.find_first_not_of("0123456789") != std::string::npos)
      break;
    name.hand_in =
        fmt::format("{}/{}/{}", name.person, name.number, is_canvas ? "" : reading.serial);
    return reading;
  }
  return std::nullopt;
}

/// Canvas's form is only numbers, as in lab_3_1010_final.c. Its download is one flat folder, in
/// which no two files have the same serial.
void drop_chance_readings(std::map<std::string, Reading>& readings, const std::string& top) {
  std::map<fs::path, std::set<std::string>> people;
  std::map<std::pair<fs::path, std::string>, int> uses;
  for (const auto& [path, reading] : readings) {
    const fs::path folder = fs::path(path).parent_path();
    people[folder].insert(reading.name.hand_in);
    ++uses[{folder, reading.serial}];
  }
  std::erase_if(readings, [&](const auto& entry) {
    const auto& [path, reading] = entry;
    if (reading.platform < Platform::Brightspace) return false;
    // These two forms also fit the name of a class.
    if (path.size() < top.size()) return true;
    const fs::path folder = fs::path(path).parent_path();
    const bool is_at_the_top = path.find('/', top.size()) == std::string::npos;
    return reading.platform == Platform::Canvas &&
           (uses[{folder, reading.serial}] > 1 || (!is_at_the_top && people[folder].size() < 2));
  });
}

/// Blackboard writes "assignment_user", and both may hold an underscore.
void drop_assignment(std::map<std::string, Reading>& readings) {
  std::set<std::string> names;
  for (const Reading& reading : std::views::values(readings)) {
    if (reading.platform == Platform::Blackboard) names.insert(reading.name.person);
  }
  if (names.empty()) return;
  const std::string& first = *names.begin();
  const std::string alike(first.begin(), std::ranges::mismatch(first, *names.rbegin()).in1);
  const std::size_t length = (names.size() == 1 ? alike.find('_') : alike.rfind('_')) + 1;
  for (Reading& reading : std::views::values(readings)) {
    if (reading.platform == Platform::Blackboard) reading.name.person.erase(0, length);
  }
}

/// Canvas calls a file that is handed in again "main-1.c".
void drop_version_numbers(std::map<std::string, Reading>& readings) {
  static const std::regex version(R"(-\d{1,2}(?=\.[^.]*$))");
  std::map<std::pair<std::string, std::string>, int> uses;
  const auto plain = [](const PlatformName& name) {
    return std::pair(name.hand_in, std::regex_replace(name.own_name, version, ""));
  };
  for (const Reading& reading : std::views::values(readings)) ++uses[plain(reading.name)];
  for (Reading& reading : std::views::values(readings)) {
    if (reading.platform == Platform::Canvas && uses[plain(reading.name)] == 1)
      reading.name.own_name = plain(reading.name).second;
  }
}

/// The path up to each of its parts, the outermost first.
std::vector<std::string> beginnings_of(const std::string& path) {
  std::vector<std::string> beginnings;
  for (const std::string_view part : split(path, "/"))
    beginnings.emplace_back(path.data(), part.data() + part.size());
  return beginnings;
}

/// Without "#2" for a program of a post, and without extensions such as ".cpp.txt".
std::string without_file_endings(const std::string& part) {
  static const std::regex endings(R"((\.[a-z][a-z0-9+]{0,3}(\.(txt|bak|orig|md))?)?~?(#\d+)?$)",
                                  std::regex::icase);
  return part.size() > kLongestPlatformName ? part : std::regex_replace(part, endings, "");
}

}  // namespace

Students::Students(const std::vector<std::string>& paths, const std::vector<std::string>& programs)
    : folder_(shared_folder(programs)) {
  std::map<std::string, Reading> readings;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    for (const std::string& beginning : beginnings_of(path)) {
      if (!seen.insert(beginning).second) continue;
      if (auto reading = read_platform_name(beginning.substr(beginning.rfind('/') + 1)))
        readings.emplace(beginning, std::move(*reading));
    }
  }
  drop_chance_readings(readings, folder_);
  drop_assignment(readings);
  drop_version_numbers(readings);
  for (auto& [path, reading] : readings) {
    numbers_[reading.name.person].insert(reading.name.number);
    platform_names_.emplace(path, std::move(reading.name));
  }
}

std::string Students::owner_of(const std::string& path) const {
  for (const std::string& beginning : beginnings_of(path.substr(0, path.rfind('#')))) {
    const auto found = platform_names_.find(beginning);
    if (found == platform_names_.end()) continue;
    const PlatformName& name = found->second;
    const bool is_blind = name.person == "Participant" || name.person == "anon";
    return is_blind || numbers_.at(name.person).size() > 1
               ? fmt::format("{} ({})", name.person, name.number)
               : name.person;
  }
  // A file that was skipped may lie outside the folder of the programs.
  const std::string top = shared_folder({path, folder_});
  std::vector<std::string_view> below = split(std::string_view(path).substr(top.size()), "/");
  if (below.empty()) return "";
  std::string file = without_file_endings(std::string(below.back()));
  if (!path.ends_with('/')) below.pop_back();
  for (const std::string_view folder : below) {
    if (std::string name(without_archive_ending(folder)); !names_nobody(lower_case(name)))
      return name;
  }
  if (!names_nobody(lower_case(file))) return file;
  const std::vector<std::string_view> above = split(top, "/");
  for (const std::string_view folder : std::views::reverse(above)) {
    if (std::string name(without_archive_ending(folder)); !names_nobody(lower_case(name)))
      return name;
  }
  return file;
}

std::optional<PlatformName> Students::platform_name_of(const fs::path& path) const {
  const auto found = platform_names_.find(path.string());
  return found == platform_names_.end() ? std::nullopt : std::optional(found->second);
}

bool Students::is_one_students(const fs::path& folder) const {
  const std::string path = (folder / "").string();
  const auto is_platforms = [&](const std::string& part) { return platform_names_.contains(part); };
  return (path.size() > folder_.size() && path.starts_with(folder_)) ||
         std::ranges::any_of(beginnings_of(path), is_platforms);
}

std::string shared_folder(const std::vector<std::string>& paths) {
  std::string shared = paths.empty() ? "" : paths[0];
  for (const std::string& path : paths) {
    shared.erase(std::ranges::mismatch(shared, path).in1, shared.end());
  }
  return shared.substr(0, shared.rfind('/') + 1);
}

bool names_nobody(std::string_view word) {
  constexpr std::array<std::string_view, 13> kCommonNames{
      "",       ".",    "..",   "main", "solution", "program", "src",
      "source", "code", "1010", "test", "tests",    "include"};
  return std::ranges::count(kCommonNames, word) > 0;
}

}  // namespace tempter
