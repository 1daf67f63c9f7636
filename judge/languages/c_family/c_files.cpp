#include "judge/languages/c_family/c_files.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/encoding.h"
#include "judge/intake/content.h"
#include "judge/intake/projects.h"
#include "judge/intake/source_code.h"
#include "judge/languages/languages.h"

namespace tempter {

CFile read_c_file(const HandedFile& file) {
  std::string source = source_text(file);
  CLinks links = links_of(source);
  return {file, std::move(source), std::move(links)};
}

const CFile* find_c_file(const CFiles& files, const HandedFile& wanted) {
  const auto found = std::ranges::find_if(files, [&](const CFile& file) {
    return file.handed.file.lexically_normal() == wanted.file.lexically_normal();
  });
  return found != files.end() ? &*found : nullptr;
}

bool is_c_source(const fs::path& name) {
  const Language* language = language_with_extension(extension_of(name));
  return language != nullptr && language->instrumentable;
}

bool is_c_header(const fs::path& name) {
  constexpr std::array<std::string_view, 6> kExtensions{".h",   ".hpp", ".hh",
                                                        ".hxx", ".inl", ".tpp"};
  return std::ranges::count(kExtensions, extension_of(name)) > 0;
}

bool is_supplied_c_file(const fs::path& name) {
  const std::string stem = lower_case(name.stem().string());
  return stem == "stdafx" || stem == "pch" || stem == "stdc++";
}

CSearchPath::CSearchPath(const HandedFile& main, const FolderListing& files_in)
    : files_in_(files_in), own_(fs::path(main.name).parent_path()) {
  const bool is_in_src =
      fs::absolute(main.name).lexically_normal().parent_path().filename() == "src";
  const fs::path root = is_in_src ? (own_ / "..").lexically_normal() : own_;
  folders_ = {own_, root / "include", root / "inc"};
  if (!is_in_src) folders_.push_back(root / "src");
}

/// Not in the folder of another student, which lies beside this one.
bool CSearchPath::may_look_in(const fs::path& folder) const {
  const auto holds_it = [&](const fs::path& known) {
    const fs::path way = fs::absolute(folder / ".")
                             .lexically_normal()
                             .lexically_relative(fs::absolute(known / ".").lexically_normal());
    return !way.empty() && *way.begin() != "..";
  };
  return std::ranges::any_of(folders_, holds_it) || holds_it(own_ / "../include");
}

std::optional<HandedFile> CSearchPath::included_file(const fs::path& from,
                                                     std::string written) const {
  std::ranges::replace(written, '\\', '/');
  if (is_supplied_c_file(written) || (!is_c_header(written) && !is_c_source(written)))
    return std::nullopt;
  std::vector<fs::path> bases = folders_;
  bases.insert(bases.begin(), from);
  for (const fs::path& base : bases) {
    const fs::path wanted = (base / written).lexically_normal();
    if (!may_look_in(wanted.parent_path())) continue;
    std::optional<HandedFile> found;
    for (const HandedFile& file : files_in_(wanted.parent_path())) {
      // Windows takes either case.
      const std::string name = fs::path(file.name).filename().string();
      if (lower_case(name) != lower_case(wanted.filename().string())) continue;
      if (!found || name == wanted.filename()) found = file;
    }
    if (found && !defines_main(bare_code(source_text(*found)))) return found;
  }
  return std::nullopt;
}

}  // namespace tempter
