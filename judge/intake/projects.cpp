#include "judge/intake/projects.h"

#include <algorithm>

#include "base/errors.h"

namespace tempter {

Project gathered_project(const HandedFile& main, PartFinder parts_for,
                         const FolderListing& files_in) {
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
      project.owned.push_back(part.name);
      project.parts.push_back(std::move(part));
    }
  }
  return project;
}

ProjectPart part_from(const HandedFile& file, std::string source) {
  return {file.name, fs::path(file.name).filename().string(), std::move(source), true};
}

std::string source_text(const HandedFile& file) {
  try {
    return SourceFile(read_file(file.file, limits::kMaxSourceMb)).text_to_build();
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace tempter
