// A project in C or C++: the headers that the program includes, and the sources that define what it
// only declares.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <deque>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/c_links.h"
#include "judge/intake/content.h"
#include "judge/intake/projects.h"
#include "judge/source_code.h"

namespace tempter {
namespace {

struct CFile {
  HandedFile handed;
  std::string source;
  CLinks links;
  /// Of its copy.
  std::string file_name;
  bool is_compiled = false;
};

CFile read_c_file(const HandedFile& file) {
  std::string source = source_text(file);
  CLinks links = links_of(source);
  return {file, std::move(source), std::move(links)};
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

/// Tempter has its own, since these need the headers of Windows or are a copy of gcc's.
bool is_supplied(const fs::path& name) {
  const std::string stem = lower_case(name.stem().string());
  return stem == "stdafx" || stem == "pch" || stem == "stdc++";
}

std::string plain_stem(const CFile& file) {
  return lower_case(fs::path(file.handed.name).stem().string());
}

std::size_t shared_start(const std::string& one, const std::string& other) {
  // "main" and "maze" begin alike by chance.
  constexpr std::size_t kFewestLetters = 3;
  const auto length = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  const auto cuts_a_word = [&](const std::string& name) {
    return length < name.size() &&
           std::ranges::all_of(
               name.substr(0, length + 1),
               [](unsigned char letter) { return std::isalnum(letter) != 0; });
  };
  return length < kFewestLetters && (cuts_a_word(one) || cuts_a_word(other)) ? 0 : length;
}

/// How many letters two names share at their start, and at their end: a student's name is there.
using Closeness = std::pair<std::size_t, std::size_t>;

Closeness closeness_of(const CFile& one, const CFile& other) {
  const std::string first = plain_stem(one);
  const std::string second = plain_stem(other);
  return {shared_start(first, second),
          shared_start({first.rbegin(), first.rend()}, {second.rbegin(), second.rend()})};
}

/// A source that defines names which the project lacks.
struct CSourceOffer {
  const CFile* source = nullptr;
  std::set<std::string> names;
  Closeness closeness;
  bool is_named_after_header = false;

  std::pair<Closeness, bool> rank() const { return {closeness, is_named_after_header}; }

  /// Nothing shows which of the two was meant.
  bool ties_with(const CSourceOffer& other) const {
    return !is_named_after_header && rank() == other.rank() && names == other.names &&
           source->source != other.source->source;
  }
};

class CProject {
 public:
  CProject(const HandedFile& main, const FolderListing& files_in)
      : files_in_(files_in), own_(fs::path(main.name).parent_path()), files_{read_c_file(main)} {
    const bool is_in_src =
        fs::absolute(main.name).lexically_normal().parent_path().filename() == "src";
    const fs::path root = is_in_src ? (own_ / "..").lexically_normal() : own_;
    folders_ = {own_, root / "include", root / "inc"};
    if (!is_in_src) folders_.push_back(root / "src");
  }

  Project gather() {
    Project project;
    if (!defines_main(bare_code(files_[0].source))) return project;
    bool needs_others =
        std::ranges::any_of(files_[0].links.includes, [&](const QuotedInclude& include) {
          return !include.is_conditional && included_file(own_, include.name).has_value();
        });
    for (std::size_t next = 0; next < files_.size(); ++next) {
      add_includes_of(files_[next]);
      if (next + 1 == files_.size() && add_missing_source()) needs_others = true;
    }
    if (has_text(lower_case(files_[0].source), "stdafx.h") || has_text(files_[0].source, "pch.h")) {
      for (const HandedFile& file : files_in_(own_)) {
        if (is_supplied(file.name) && links_of(source_text(file)).defined.empty()) {
          project.owned.push_back(file.name);
        }
      }
    }
    if (!needs_others) return project;
    project.source = files_[0].source;
    for (const CFile& file : files_ | std::views::drop(1)) {
      project.parts.push_back({file.handed.name, file.file_name, file.source, file.is_compiled});
      project.owned.push_back(file.handed.name);
    }
    return project;
  }

 private:
  /// Not in the folder of another student, which lies beside this one.
  bool may_look_in(const fs::path& folder) const {
    const auto holds_it = [&](const fs::path& known) {
      const fs::path way = fs::absolute(folder / ".")
                               .lexically_normal()
                               .lexically_relative(fs::absolute(known / ".").lexically_normal());
      return !way.empty() && *way.begin() != "..";
    };
    return std::ranges::any_of(folders_, holds_it) || holds_it(own_ / "../include");
  }

  std::optional<HandedFile> included_file(const fs::path& from, std::string written) const {
    std::ranges::replace(written, '\\', '/');
    if (is_supplied(written) || (!is_c_header(written) && !is_c_source(written)))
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

  const CFile* member(const HandedFile& wanted) const {
    const auto found = std::ranges::find_if(files_, [&](const CFile& file) {
      return file.handed.file.lexically_normal() == wanted.file.lexically_normal();
    });
    return found != files_.end() ? &*found : nullptr;
  }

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
          included_file(fs::path(file.handed.name).parent_path(), include.name);
      if (!header) continue;
      const CFile* known = member(*header);
      const CFile& copy = known != nullptr ? *known : add(read_c_file(*header));
      file.source.replace(include.offset, include.name.size(), copy.file_name);
    }
  }

  bool is_defined(const std::string& name) const {
    return std::ranges::any_of(
        files_, [&](const CFile& file) { return file.links.defined.contains(name); });
  }

  /// A prototype that the main file declares and never uses asks for nothing.
  std::set<std::string> missing_names() const {
    std::set<std::string> missing;
    const std::string main_code = bare_code(files_[0].source);
    for (const CFile& file : files_) {
      for (const std::string& name : file.links.declared) {
        const bool is_idle = &file == &files_.front() &&
                             find_word(main_code, word_before(name, name.size())).size() < 2;
        if (!is_idle && !is_defined(name)) missing.insert(name);
      }
    }
    return missing;
  }

  bool shares_a_header(const CFile& source) const {
    const fs::path name = source.handed.name;
    return std::ranges::any_of(source.links.includes, [&](const QuotedInclude& include) {
      const std::optional<HandedFile> header = included_file(name.parent_path(), include.name);
      return header && member(*header) != nullptr;
    });
  }

  bool is_named_after_header(const CFile& source) const {
    return std::ranges::any_of(files_, [&](const CFile& file) {
      return is_c_header(file.handed.name) && plain_stem(file) == plain_stem(source);
    });
  }

  /// Such as an older copy of a source that has joined.
  bool repeats_a_part(const CFile& source) const {
    const auto repeated = std::ranges::count_if(source.links.defined, [&](const std::string& name) {
      return std::ranges::any_of(files_, [&](const CFile& file) {
        return file.is_compiled && file.links.defined.contains(name);
      });
    });
    return 2 * static_cast<std::size_t>(repeated) >= source.links.defined.size();
  }

  /// Where the folder has other programs, a source must share a header with this one, and its name
  /// must be that of a header or be no closer to theirs.
  bool may_take(const CSourceOffer& offer, const std::vector<CFile>& programs) const {
    const CFile& source = *offer.source;
    const auto is_closer = [&](const CFile& program) {
      return closeness_of(source, program) > offer.closeness;
    };
    if (!offer.is_named_after_header &&
        (std::ranges::any_of(programs, is_closer) || repeats_a_part(source))) {
      return false;
    }
    const auto is_in_main = [&](const std::string& name) {
      return !name.starts_with("::") && files_[0].links.defined.contains(name);
    };
    return shares_a_header(source) ||
           (programs.empty() && std::ranges::none_of(source.links.defined, is_in_main));
  }

  struct Neighbours {
    std::vector<CFile> programs;
    std::vector<CFile> sources;
  };

  Neighbours neighbours() const {
    std::set<fs::path> folders(folders_.begin(), folders_.end());
    for (const CFile& file : files_) folders.insert(fs::path(file.handed.name).parent_path());
    Neighbours near;
    for (const fs::path& folder : folders) {
      for (const HandedFile& file : files_in_(folder)) {
        if (!is_c_source(file.name) || member(file) != nullptr) continue;
        CFile read = read_c_file(file);
        const bool is_program = defines_main(bare_code(read.source));
        (is_program ? near.programs : near.sources).push_back(std::move(read));
      }
    }
    return near;
  }

  bool add_missing_source() {
    const std::set<std::string> missing = missing_names();
    if (missing.empty()) return false;
    const Neighbours near = neighbours();
    std::vector<CSourceOffer> offers;
    for (const CFile& source : near.sources) {
      CSourceOffer offer{
          &source, {}, closeness_of(source, files_[0]), is_named_after_header(source)};
      for (const std::string& name : source.links.defined) {
        if (missing.contains(name)) offer.names.insert(name);
      }
      if (!offer.names.empty() && may_take(offer, near.programs))
        offers.push_back(std::move(offer));
    }
    if (offers.empty()) return false;
    const CSourceOffer& best = *std::ranges::max_element(offers, {}, &CSourceOffer::rank);
    if (std::ranges::any_of(offers,
                            [&](const CSourceOffer& other) { return best.ties_with(other); }))
      return false;
    CFile part = *best.source;
    part.is_compiled = true;
    add(std::move(part));
    return true;
  }

  const FolderListing& files_in_;
  fs::path own_;
  std::vector<fs::path> folders_;
  /// The main file comes first. A deque, because a file is added while another is held.
  std::deque<CFile> files_;
};

}  // namespace

Project c_project_of(const HandedFile& main, const FolderListing& files_in) {
  return CProject(main, files_in).gather();
}

}  // namespace tempter
