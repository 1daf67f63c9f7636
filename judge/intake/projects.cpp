// Projects in Java, Python and Pascal, where a file is named after the class or module in it.
#include "judge/intake/projects.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

/// The files that `source`, in the file `from`, asks for.
using PartFinder = std::vector<ProjectPart> (*)(const fs::path& from, const std::string& source,
                                                const std::vector<std::string>& sources_so_far,
                                                const FolderListing& files_in);

ProjectPart part_from(const HandedFile& file, std::string source, bool is_compiled) {
  return {file.name, fs::path(file.name).filename().string(), std::move(source), is_compiled};
}

bool declares_type(const std::string& source, const std::string& name) {
  const std::string code = bare_code(source);
  return std::ranges::any_of(find_word(code, name), [&](std::size_t at) {
    const std::string_view keyword = word_before(code, at);
    return keyword == "class" || keyword == "interface" || keyword == "enum" || keyword == "record";
  });
}

/// The file's own folder, and those of the packages that it imports.
std::set<fs::path> java_folders(const fs::path& from, std::string_view code) {
  std::set<fs::path> folders{from.parent_path()};
  fs::path root = from.parent_path();
  for (const std::string_view statement : split(code.substr(0, code.find('{')), ";")) {
    const std::string_view keyword = leading_word(trimmed(statement));
    std::string_view name = trimmed(trimmed(statement).substr(keyword.size()));
    if (leading_word(name) == "static") name = trimmed(after(name, "static"));
    if (has_text(name, "/")) continue;
    fs::path package = root;
    for (const std::string_view step : split(name, ".")) {
      if (keyword == "package") root = (root / "..").lexically_normal();
      if (keyword == "import") folders.insert(package /= step);
    }
  }
  return folders;
}

/// Whether a file with this heading gets `type` from the JDK. The list has the classes that a
/// student may also write.
bool is_in_imported_jdk(std::string_view heading, std::string_view type) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kClasses{
      {{"", "Character Integer Math Number Object Process Record String StringBuilder Thread"},
       {"java.util.*",
        "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Date Deque HashMap "
        "HashSet Hashtable Iterator LinkedHashMap LinkedHashSet LinkedList List Map Objects "
        "Optional PriorityQueue Queue Random Scanner Set Stack StringTokenizer Timer TreeMap "
        "TreeSet Vector"},
       {"java.io.*",
        "BufferedReader Console File InputStream PrintWriter Reader StreamTokenizer Writer"},
       {"java.awt.*", "Color Dimension List Point Rectangle"},
       {"java.math.*", "BigDecimal BigInteger"},
       {"java.nio.file.*", "Files Path Paths"}}};
  return std::ranges::any_of(kClasses, [&](const auto& package) {
    return has_text(heading, package.first) && !find_word(package.second, type).empty();
  });
}

bool has_type_arguments(std::string_view code, std::string_view type) {
  return std::ranges::any_of(find_word(code, type), [&](std::size_t at) {
    return trimmed(code.substr(at + type.size())).starts_with('<');
  });
}

/// Among several programs, a class with a name from the JDK is this one's only if no other file
/// names it, and if it takes type arguments just when `code` gives some.
bool may_be_anothers(const HandedFile& part, std::string_view code,
                     const std::vector<std::string>& sources_so_far,
                     const FolderListing& files_in) {
  const fs::path name = part.name;
  const std::string type = name.stem().string();
  bool has_other_program = false;
  bool is_in_doubt =
      has_type_arguments(code, type) != has_type_arguments(bare_code(source_text(part)), type);
  for (const HandedFile& file : files_in(name.parent_path())) {
    if (extension_of(file.name) != ".java" || fs::path(file.name).stem() == type) continue;
    const std::string text = source_text(file);
    if (std::ranges::count(sources_so_far, text) > 0) continue;
    const std::string other = bare_code(text);
    has_other_program = has_other_program || defines_main(other);
    is_in_doubt = is_in_doubt || !find_word(other, type).empty();
  }
  return has_other_program && is_in_doubt;
}

std::vector<ProjectPart> java_parts(const fs::path& from, const std::string& source,
                                    const std::vector<std::string>& sources_so_far,
                                    const FolderListing& files_in) {
  const std::string code = bare_code(source);
  const std::string_view heading = std::string_view(code).substr(0, code.find('{'));
  std::vector<ProjectPart> parts;
  for (const fs::path& folder : java_folders(from, code)) {
    for (const HandedFile& file : files_in(folder)) {
      const std::string type = fs::path(file.name).stem().string();
      const auto declares_it = [&](const std::string& known) { return declares_type(known, type); };
      if (extension_of(file.name) != ".java" || type == "Main" || find_word(code, type).empty() ||
          std::ranges::any_of(sources_so_far, declares_it)) {
        continue;
      }
      // With "import java.awt.Point", a Point.java beside it is somebody else's.
      if (folder == from.parent_path() &&
          (has_text(heading, "." + type + ";") ||
           (is_in_imported_jdk(heading, type) &&
            may_be_anothers(file, code, sources_so_far, files_in)))) {
        continue;
      }
      std::string text = source_text(file);
      if (declares_it(text) && !defines_main(bare_code(text))) {
        parts.push_back(part_from(file, std::move(text), true));
      }
    }
  }
  return parts;
}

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
        if (fs::path(file.name).filename() != module + ".py" || module == "main") continue;
        std::string text = source_text(file);
        if (is_python_module(text)) parts.push_back(part_from(file, std::move(text), true));
      }
    }
  }
  return parts;
}

std::vector<ProjectPart> pascal_parts(const fs::path& from, const std::string& source,
                                      const std::vector<std::string>& /*sources_so_far*/,
                                      const FolderListing& files_in) {
  const std::string code = lower_case(source);
  std::vector<ProjectPart> parts;
  for (const std::size_t at : find_word(code, "uses")) {
    const std::string_view units = std::string_view(code).substr(at, code.find(';', at) - at);
    for (const HandedFile& file : files_in(from.parent_path())) {
      const std::string unit = lower_case(fs::path(file.name).stem().string());
      if (language_by_name(file.name) != language_named("Pascal") || unit == "main" ||
          find_word(units, unit).empty())
        continue;
      std::string text = source_text(file);
      if (find_word(lower_case(text), "implementation").empty()) continue;
      parts.push_back({file.name, unit + ".pas", std::move(text), false});
    }
  }
  return parts;
}

Project gathered(const HandedFile& main, PartFinder parts_for, const FolderListing& files_in) {
  Project project{.source = source_text(main)};
  std::vector<std::string> sources{project.source};
  for (std::size_t next = 0; next < sources.size(); ++next) {
    const fs::path from = next == 0 ? main.name : project.parts[next - 1].name;
    for (ProjectPart& part : parts_for(from, sources[next], sources, files_in)) {
      if (fs::path(part.name).lexically_normal() == fs::path(main.name).lexically_normal() ||
          std::ranges::count(project.parts, part.file_name, &ProjectPart::file_name) > 0) {
        continue;
      }
      sources.push_back(part.source);
      if (!has_main_guard(part.source)) project.owned.push_back(part.name);
      project.parts.push_back(std::move(part));
    }
  }
  return project;
}

}  // namespace

std::string source_text(const HandedFile& file) {
  try {
    Recipe recipe;
    decode_source(recipe, SourceFile(read_file(file.file, limits::kMaxSourceMb)));
    return recipe.source;
  } catch (const InputError&) {
    return "";
  }
}

Project project_of(const HandedFile& main, const Language& language,
                   const FolderListing& files_in) {
  if (language.instrumentable) return c_project_of(main, files_in);
  if (language.name == "Java" && defines_main(bare_code(source_text(main)))) {
    return gathered(main, java_parts, files_in);
  }
  if (language.name == "Python") {
    Project project = gathered(main, python_parts, files_in);
    // What one module imports belongs to the program that imports them both.
    if (is_python_module(project.source) && !has_main_guard(project.source)) project.owned.clear();
    return project;
  }
  return language.name == "Pascal" ? gathered(main, pascal_parts, files_in) : Project();
}

}  // namespace tempter
