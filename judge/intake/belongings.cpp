#include "judge/intake/belongings.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"

namespace tempter {
namespace {

std::set<std::string> words_of_name(const fs::path& name) {
  std::set<std::string> words;
  const std::string stem = lower_case(name.stem().string());
  for (const std::string_view word : split(stem, "_-. ")) {
    if (!names_nobody(word)) words.emplace(word);
  }
  return words;
}

std::set<std::string> without_words(std::set<std::string> words,
                                    const std::set<std::string>& common) {
  std::erase_if(words, [&](const std::string& word) { return common.contains(word); });
  return words;
}

bool is_same_folder(const fs::path& one, const fs::path& other) {
  return (one / ".").lexically_normal() == (other / ".").lexically_normal();
}

}  // namespace

Belongings::Belongings(const Students& students, const SourceKinds& kinds,
                       const std::vector<fs::path>& shared)
    : students_(students), kinds_(kinds) {
  for (const fs::path& folder : shared) {
    for (const fs::path& file : files_below(folder))
      shared_.try_emplace(file.lexically_relative(folder), HandedFile{file.string(), file});
  }
}

const Belongings::FlatFolder& Belongings::flat_folder(const fs::path& folder,
                                                      const FolderListing& files_in) {
  const auto [known, is_new] = flat_folders_.try_emplace(folder);
  FlatFolder& flat = known->second;
  if (!is_new) return flat;
  std::vector<Signature> programs;
  std::string nameless;
  for (const HandedFile& file : files_in(folder)) {
    const SourceKind* kind = kinds_.by_file_name(file.name);
    const std::string source = kind != nullptr ? source_text(file) : "";
    if (kind == nullptr || !kind->has_entry(source)) continue;
    flat.programs.insert(file.name);
    programs.push_back(words_of_name(file.name));
    if (programs.back().empty()) nameless += lower_case(source);
  }
  if (programs.size() < 2) return flat;
  // A word that every program has is the assignment's.
  flat.common_words = programs[0];
  for (const Signature& words : programs)
    std::erase_if(flat.common_words,
                  [&](const std::string& word) { return !words.contains(word); });
  // Beside a main.c that includes "maze.h", maze_test.c is named after a part and not a student.
  for (const Signature& words : programs) {
    if (words.size() == 1 && has_text(nameless, '"' + *words.begin() + ".h"))
      flat.common_words.insert(*words.begin());
  }
  for (const Signature& words : programs)
    flat.authors.insert(without_words(words, flat.common_words));
  return flat;
}

std::vector<HandedFile> Belongings::own_files(const HandedFile& main, const fs::path& folder,
                                              const FolderListing& files_in) {
  std::vector<HandedFile> files = files_in(folder);
  const fs::path home = fs::path(main.name).parent_path();
  const std::optional<PlatformName> prefix = students_.platform_name_of(main.name);
  std::erase_if(files, [&](const HandedFile& file) {
    const std::optional<PlatformName> other = students_.platform_name_of(file.name);
    return contested_.contains(file.name) ||
           (other && (!prefix || other->hand_in != prefix->hand_in));
  });
  if (prefix || students_.is_one_students(home) || !is_same_folder(folder, home)) return files;

  const FlatFolder& flat = flat_folder(home, files_in);
  if (flat.authors.size() < 2) return files;
  const Signature own = without_words(words_of_name(main.name), flat.common_words);
  std::vector<HandedFile> usable;
  for (HandedFile& file : files) {
    const Signature words = words_of_name(file.name);
    // The longest, so that Ann Lee's files are not Ann's.
    Signature author;
    for (const Signature& each : flat.authors) {
      if (each.size() > author.size() && std::ranges::includes(words, each)) author = each;
    }
    file.may_be_anyones = author.empty();
    file.is_anothers = !author.empty() && author != own;
    if (!file.is_anothers || flat.programs.contains(file.name)) usable.push_back(std::move(file));
  }
  return usable;
}

Project Belongings::project_of(const HandedFile& main, const SourceKind& kind,
                               const FolderListing& files_in, std::vector<fs::path>& part_files) {
  const fs::path home = fs::path(main.name).parent_path();
  // By the names under which the program sees them.
  std::map<std::string, HandedFile> seen;
  std::map<fs::path, std::vector<HandedFile>> listings;
  const FolderListing view = [&](const fs::path& folder) {
    const auto [listing, is_new] = listings.try_emplace(folder);
    if (!is_new) return listing->second;
    const auto show = [&](HandedFile file, const fs::path& name) {
      const std::string shown = (fs::path(file.name).parent_path() / name).string();
      seen.try_emplace(shown, file);
      file.name = shown;
      listing->second.push_back(std::move(file));
    };
    for (const HandedFile& file : own_files(main, folder, files_in)) {
      const std::optional<PlatformName> prefix = students_.platform_name_of(file.name);
      show(file, prefix ? fs::path(prefix->own_name) : fs::path(file.name).filename());
    }
    for (const auto& [way, file] : shared_) {
      const auto has_its_name = [name = way.filename()](const HandedFile& own) {
        return fs::path(own.name).filename() == name;
      };
      if (!is_same_folder(home / way.parent_path(), folder) ||
          std::ranges::any_of(listing->second, has_its_name)) {
        continue;
      }
      seen.try_emplace((folder / way.filename()).string(), file);
      listing->second.push_back({(folder / way.filename()).string(), file.file});
    }
    return listing->second;
  };

  const std::optional<PlatformName> prefix = students_.platform_name_of(main.name);
  Project project =
      kind.project_of({prefix ? (home / prefix->own_name).string() : main.name, main.file}, view);
  part_files.clear();
  for (ProjectPart& part : project.parts) {
    const HandedFile& file = seen.at(part.name);
    part.name = file.name;
    part_files.push_back(file.file);
    if (file.may_be_anyones && !part.only_declares && kind.has_entry(project.source)) {
      users_[file.name].insert(
          without_words(words_of_name(main.name), flat_folders_.at(home).common_words));
    }
  }
  for (std::string& name : project.owned) name = seen.at(name).name;
  return project;
}

std::set<std::string> Belongings::withhold_contested() {
  for (const auto& [name, users] : users_) {
    if (users.size() > 1) contested_.insert(name);
  }
  return contested_;
}

}  // namespace tempter
