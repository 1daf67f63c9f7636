#include "judge/custom/packages/test_names.h"

#include <algorithm>
#include <map>
#include <regex>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter::custom {
namespace {

/// In place of the word that marks an input, the likeliest first.
constexpr std::string_view kAnswerWords =
    "ans out output answer expected sol exp ok a outputs answers";

/// The paths that the answer to a file may have. Both are in lower case. It is empty for no input.
std::vector<std::string> answer_paths(const fs::path& file) {
  static const std::regex marked(R"((.*[^a-z]|)(?:in|input|inputs)([^a-z].*|))");
  const std::string name = file.filename().string();
  const std::string extension = file.extension().string();
  const bool is_numbered = name.find_first_not_of("0123456789") == std::string::npos;
  if (is_numbered && file.parent_path().filename() != "in" &&
      file.parent_path().filename() != "input")
    return {file.string() + ".a"};
  const bool is_plain =
      extension.find_first_not_of(".0123456789") == std::string::npos || extension == ".txt";
  if (!is_plain && extension != ".in" && extension != ".input") return {};

  // Both the folder and the file may be marked, as in input/input01.txt.
  const std::string folder = file.parent_path().filename().string();
  const bool is_in_inputs = folder == "in" || folder == "input" || folder == "inputs";
  std::smatch parts;
  const bool is_marked = std::regex_match(name, parts, marked);
  std::vector<std::string> paths;
  for (const std::string_view word : split(kAnswerWords, " ")) {
    const std::string renamed = is_marked ? parts.str(1).append(word) + parts.str(2) : name;
    if (is_marked) paths.push_back(file.parent_path() / renamed);
    if (is_in_inputs) paths.push_back(file.parent_path().parent_path() / word / renamed);
    if (is_in_inputs) paths.push_back(file.parent_path().parent_path() / word / name);
  }
  return paths;
}

}  // namespace

std::vector<TestFiles> tests_among(const std::vector<fs::path>& files) {
  std::map<std::string, fs::path> by_path;
  for (const fs::path& file : files) by_path.emplace(lower_case(file.string()), file);
  std::vector<TestFiles> tests;
  std::vector<TestFiles> doubtful;
  for (const fs::path& file : files) {
    const std::vector<std::string> paths = answer_paths(lower_case(file.string()));
    if (paths.empty()) continue;
    const auto found = std::ranges::find_if(
        paths, [&](const std::string& path) { return by_path.contains(path); });
    // Any file may have "in" in its name, so it takes an answer or the extension to be sure.
    const bool is_sure = found != paths.end() || extension_of(file) == ".in";
    (is_sure ? tests : doubtful).push_back({file, found != paths.end() ? by_path[*found] : ""});
  }
  return tests.empty() ? doubtful : tests;
}

}  // namespace tempter::custom
