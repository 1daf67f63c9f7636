#include "judge/languages/python/python_projects.h"

#include <algorithm>

#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

/// The length of the comment or string that `rest` begins with, or 0.
std::size_t python_text_length(std::string_view rest) {
  if (rest[0] == '#') return std::min(rest.find('\n'), rest.size());
  if (rest[0] != '"' && rest[0] != '\'') return 0;
  const bool is_long = rest.starts_with(std::string(3, rest[0]));
  const std::string_view quotes = rest.substr(0, is_long ? 3 : 1);
  std::size_t end = quotes.size();
  while (end < rest.size() && !rest.substr(end).starts_with(quotes)) {
    if (!is_long && rest[end] == '\n') return end;
    end += rest[end] == '\\' ? 2 : 1;
  }
  return std::min(end + quotes.size(), rest.size());
}

/// With its comments and strings blanked. A string keeps its first quote, so that a call with a
/// string does not look like one without arguments.
std::string bare_python(std::string_view source) {
  std::string code(source);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t length = python_text_length(source.substr(at));
    if (length > 0) code.replace(at + 1, length - 1, length - 1, ' ');
    at += std::max<std::size_t>(length, 1);
  }
  return code;
}

bool has_main_guard(std::string_view source) {
  return has_text(source, "__main__") && has_text(bare_python(source), "__name__");
}

/// It defines something, and reads no input when it is imported.
bool is_python_module(std::string_view source) {
  const std::string code = bare_python(source);
  bool in_definition = false;
  for (const std::string_view line : split(code, "\n")) {
    const std::string_view word = leading_word(line);
    if (!word.empty())
      in_definition = word == "def" || word == "class" || has_text(line, "__name__");
    const bool runs = has_text(line, "input(") || has_text(line, "print(") ||
                      has_text(line, ".read(") ||
                      (!word.empty() && has_text(line, "()") && !has_text(line, "="));
    if (runs && !in_definition) return false;
  }
  return !trimmed(source).empty();
}

/// A student's file may be named after one of these, and must not take its place for the others.
bool is_in_pythons_library(std::string_view module) {
  const std::vector<std::string_view> common = split(
      "array bisect collections copy dataclasses enum fileinput functools heapq io itertools math "
      "operator os queue random re resource string sys threading time types typing",
      " ");
  return std::ranges::count(common, module) > 0;
}

std::vector<ProjectPart> python_parts(const fs::path& from, const std::string& source,
                                      const std::vector<std::string>& /*sources_so_far*/,
                                      const FolderListing& files_in) {
  const std::string code = bare_python(source);
  std::vector<ProjectPart> parts;
  for (const std::string_view line : split(code, "\n;")) {
    const std::string_view keyword = leading_word(trimmed(line));
    if (keyword != "import" && keyword != "from") continue;
    std::vector<std::string_view> names = split(after(line, keyword), ",");
    if (keyword == "from" && !names.empty()) names.resize(1);
    for (const std::string_view name : names) {
      const std::string module(leading_word(trimmed(name)));
      if (is_in_pythons_library(module)) continue;
      for (const HandedFile& file : files_in(from.parent_path())) {
        if (fs::path(file.name).filename() != module + ".py" || module == "main" ||
            file.is_anothers)
          continue;
        std::string text = source_text(file);
        if (is_python_module(text)) parts.push_back(part_from(file, std::move(text)));
      }
    }
  }
  return parts;
}

}  // namespace

bool is_python_script(std::string_view source) {
  return !is_python_module(source) || has_main_guard(source);
}

Project python_project_of(const HandedFile& main, const FolderListing& files_in) {
  Project project = gathered_project(main, python_parts, files_in);
  // What one module imports belongs to the program that imports them both.
  if (!is_python_script(project.source)) project.owned.clear();
  for (const ProjectPart& part : project.parts) {
    if (has_main_guard(part.source)) std::erase(project.owned, part.name);
  }
  return project;
}

}  // namespace tempter
