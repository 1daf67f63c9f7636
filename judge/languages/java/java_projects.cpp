#include "judge/languages/java/java_projects.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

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
        parts.push_back(part_from(file, std::move(text)));
      }
    }
  }
  return parts;
}

}  // namespace

Project java_project_of(const HandedFile& main, const FolderListing& files_in) {
  return has_braced_main(source_text(main)) ? gathered_project(main, java_parts, files_in)
                                            : Project();
}

}  // namespace tempter
