#include "judge/explain/flat_project.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/scan.h"
#include "judge/intake/source_code.h"
#include "judge/languages/c_family/c_links.h"
#include "judge/languages/languages.h"

namespace tempter {

Patch joined_patch(const ProjectPatch& patch) {
  Patch joined;
  std::string diff;
  for (const auto& [name, of_file] : patch.files) {
    diff += of_file.diff.value_or(of_file.readable_diff);
    joined.readable_diff += of_file.readable_diff;
  }
  joined.diff = std::move(diff);
  return joined;
}

FlatProject::FlatProject(const Submission& project)
    : project_(project), files_{{project.name, project.file, project.code}} {
  for (const ProjectPart& part : project.origin->parts) {
    files_.push_back({part.name, project.part_files.at(files_.size() - 1), part.source});
  }
}

std::optional<FlatProject> FlatProject::of(const Submission& project) {
  if (!project.origin || project.origin->parts.empty()) return std::nullopt;
  FlatProject flat(project);
  if (project.language->name == "Java") {
    flat.add_java_files();
    return flat;
  }
  if (!as_language(*project.language).instrumentable) return std::nullopt;
  for (std::size_t part = 0; part < project.origin->parts.size(); ++part) {
    if (project.origin->parts[part].is_compiled) flat.add_c_file(part + 1);
  }
  flat.add_c_file(0);
  return flat;
}

void FlatProject::add_line(std::string_view text, PlaceInProject place) {
  lines_.emplace_back(text);
  places_.push_back(place);
}

void FlatProject::add_c_file(std::size_t file) {
  if (std::exchange(files_[file].is_written, true)) return;
  const std::string& source = files_[file].source;
  const std::vector<ProjectPart>& parts = project_.origin->parts;
  std::map<int, std::size_t> included_at;
  for (const QuotedInclude& include : links_of(source).includes) {
    const auto part = std::ranges::find(parts, include.name, &ProjectPart::file_name);
    if (part == parts.end()) continue;
    const auto above = std::ranges::count(std::string_view(source).substr(0, include.offset), '\n');
    included_at[static_cast<int>(above) + 1] = static_cast<std::size_t>(part - parts.begin()) + 1;
  }
  int number = 0;
  for (const std::string_view line : split(source, "\n")) {
    if (const auto included = included_at.find(++number); included != included_at.end()) {
      add_c_file(included->second);
    } else {
      add_line(line, {file, number});
    }
  }
}

/// One file has its imports first, no package but its own, and one public class.
void FlatProject::add_java_files() {
  for (const bool wants_imports : {true, false}) {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      int number = 0;
      for (std::string_view line : split(files_[file].source, "\n")) {
        ++number;
        const std::string_view word = leading_word(line);
        if (word == "package" || (word == "import") != wants_imports) continue;
        if (wants_imports && !has_text(line, " java.") && !has_text(line, " javax.")) continue;
        if (word == "public" && file > 0 && !has_text(line, "(") && !has_text(line, ";"))
          line.remove_prefix(word.size());
        add_line(line, {file, number});
      }
    }
  }
}

Submission FlatProject::submission() const {
  Submission flat{project_.name, project_.file, project_.language, "", std::make_shared<Origin>()};
  for (const std::string& line : lines_) flat.code.append(line) += '\n';
  return flat;
}

PlaceInProject FlatProject::place_of(int flat_line) const {
  if (flat_line <= std::ssize(places_)) return places_.at(static_cast<std::size_t>(flat_line - 1));
  return {places_.back().file, places_.back().line + 1};
}

std::optional<ProjectPatch> FlatProject::patch_with(const std::vector<LineChange>& changes) const {
  std::map<std::size_t, std::vector<LineChange>> by_file;
  std::map<std::size_t, SourceFile> originals;
  for (LineChange change : changes) {
    const PlaceInProject place = place_of(change.first);
    const SourceFile& original =
        originals.try_emplace(place.file, read_file(files_[place.file].path, limits::kMaxSourceMb))
            .first->second;
    for (int offset = 0; offset < change.removed; ++offset) {
      const PlaceInProject removed = place_of(change.first + offset);
      if (removed.file != place.file || removed.line != place.line + offset ||
          original.line(removed.line) !=
              lines_[static_cast<std::size_t>(change.first + offset - 1)]) {
        return std::nullopt;
      }
    }
    change.first = place.line;
    by_file[place.file].push_back(std::move(change));
  }

  ProjectPatch result{project_};
  Origin origin = *project_.origin;
  for (const auto& [file, in_file] : by_file) {
    const SourceFile& original = originals.at(file);
    std::optional<Patch> patch = patch_for(files_[file].name, original, {.source = original.text()},
                                           with_changes(original.text(), in_file));
    if (!patch) return std::nullopt;
    result.files.emplace_back(files_[file].name, std::move(*patch));
    (file == 0 ? result.changed.code : origin.parts[file - 1].source) =
        with_changes(files_[file].source, in_file);
  }
  result.changed.origin = std::make_shared<Origin>(std::move(origin));
  return result;
}

}  // namespace tempter
