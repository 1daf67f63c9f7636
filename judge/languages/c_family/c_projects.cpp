// A project in C or C++: the headers that the program includes, and the sources that define what it
// only declares.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/projects.h"
#include "judge/intake/source_code.h"
#include "judge/languages/c_family/c_family.h"
#include "judge/languages/c_family/c_files.h"
#include "judge/languages/c_family/c_sources.h"

namespace tempter {
namespace {

/// It has no body of a function, and no macro that could stand for one.
bool only_declares(const std::string& source) {
  const std::string code = bare_code(source);
  for (std::string_view rest = code; has_text(rest, ")");) {
    rest = after(rest, ")");
    if (const std::size_t end = rest.find_first_of(";{");
        end != std::string_view::npos && rest[end] == '{')
      return false;
  }
  return std::ranges::none_of(split(code, "\n"), [](std::string_view line) {
    return trimmed(line).starts_with('#') && has_text(line, "define") && has_text(line, "(");
  });
}

class CProject {
 public:
  CProject(const HandedFile& main, const FolderListing& files_in)
      : search_path_(main, files_in), files_{read_c_file(main)} {}

  Project gather() {
    Project project;
    if (!defines_main(bare_code(files_[0].source))) return project;
    bool needs_others =
        std::ranges::any_of(files_[0].links.includes, [&](const QuotedInclude& include) {
          return !include.is_for_debugging &&
                 search_path_.included_file(search_path_.own_folder(), include.name).has_value();
        });
    for (std::size_t next = 0; next < files_.size(); ++next) {
      add_includes_of(files_[next]);
      if (next + 1 == files_.size() && add_missing_source()) needs_others = true;
    }
    if (has_text(lower_case(files_[0].source), "stdafx.h") || has_text(files_[0].source, "pch.h")) {
      for (const HandedFile& file : search_path_.files_in(search_path_.own_folder())) {
        if (is_supplied_c_file(file.name) && links_of(source_text(file)).defined.empty()) {
          project.owned.push_back(file.name);
        }
      }
    }
    if (!needs_others) return project;
    project.source = files_[0].source;
    for (const CFile& file : files_ | std::views::drop(1)) {
      project.parts.push_back({file.handed.name, file.file_name, file.source, file.is_compiled,
                               only_declares(file.source)});
      project.owned.push_back(file.handed.name);
    }
    return project;
  }

 private:
  /// The copies lie in one folder. Each keeps its name if a command line and the build can take it.
  const CFile& add(CFile file) {
    const std::string name = fs::path(file.handed.name).filename().string();
    const bool is_free = !name.starts_with('-') && !name.starts_with('@') &&
                         !has_text(name, "\"") && !has_text(name, "main.c") && is_utf8(name) &&
                         std::ranges::count(files_, name, &CFile::file_name) == 0;
    file.file_name = is_free ? name : fmt::format("part-{}{}", files_.size(), extension_of(name));
    return files_.emplace_back(std::move(file));
  }

  void add_includes_of(CFile& file) {
    for (const QuotedInclude& include : std::views::reverse(file.links.includes)) {
      const std::optional<HandedFile> header =
          search_path_.included_file(fs::path(file.handed.name).parent_path(), include.name);
      if (!header) continue;
      const CFile* known = find_c_file(files_, *header);
      const CFile& copy = known != nullptr ? *known : add(read_c_file(*header));
      file.source.replace(include.offset, include.name.size(), copy.file_name);
    }
  }

  bool add_missing_source() {
    std::optional<CFile> source = missing_c_source(files_, search_path_);
    if (!source) return false;
    source->is_compiled = true;
    add(std::move(*source));
    return true;
  }

  CSearchPath search_path_;
  CFiles files_;
};

}  // namespace

Project c_project_of(const HandedFile& main, const FolderListing& files_in) {
  return CProject(main, files_in).gather();
}

}  // namespace tempter
