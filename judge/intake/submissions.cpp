#include "judge/intake/submissions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/scan.h"
#include "judge/intake/file_programs.h"
#include "judge/intake/projects.h"

namespace tempter {
namespace {

constexpr const char* kKnownLanguages = "C, C++, Java, Python, Pascal or an executable";

/// From the name of each file that belongs to a program to the name of that program.
using Owners = std::map<fs::path, std::string>;

void add_parts(Submission& program, const FolderListing& files_in, Owners& owners) {
  if (program.language == nullptr || (program.origin && program.origin->excerpt)) return;
  Project project = project_of({program.name, program.file}, *program.language, files_in);
  for (const fs::path name : project.owned)
    owners.try_emplace(name.lexically_normal(), program.name);
  if (project.parts.empty()) return;
  const fs::path folder = fs::path(program.name).lexically_normal().parent_path();
  std::vector<std::string> names;
  names.reserve(project.parts.size());
  for (const ProjectPart& part : project.parts) {
    for (const HandedFile& file : files_in(fs::path(part.name).parent_path())) {
      if (file.name == part.name) program.part_files.push_back(file.file);
    }
    names.push_back(fs::path(part.name).lexically_normal().lexically_proximate(folder).string());
  }
  std::ranges::sort(names);
  Origin origin = program.origin ? *program.origin : Origin();
  origin.steps.push_back({Rescue::Kind::BuiltWithParts, fmt::format("{}", fmt::join(names, ", "))});
  origin.parts = std::move(project.parts);
  program.origin = std::make_shared<Origin>(std::move(origin));
  program.code = std::move(project.source);
}

void add_file(SubmissionList& list, const HandedFile& file, const Language* language,
              bool is_named) {
  if (file.state == HandedFile::State::Skipped) {
    list.skipped.push_back({file.name, file.reason});
    return;
  }
  if (file.state == HandedFile::State::Unreadable) {
    list.programs.push_back({file.name, file.file, nullptr, file.reason});
    return;
  }
  try {
    std::vector<Submission> programs = programs_of(file, language, is_named);
    if (programs.empty()) list.skipped.push_back({file.name, reason_for_skipping(file)});
    std::ranges::move(programs, std::back_inserter(list.programs));
  } catch (const InputError& error) {
    list.programs.push_back({file.name, file.file, nullptr, error.what()});
  }
}

void add_path(SubmissionList& list, const fs::path& path, const Language* language,
              Owners& owners) {
  const fs::path file_path = without_program_number(path);
  const HandedFiles handed = files_at(file_path, list.unpacked);
  const std::size_t first = list.programs.size();
  for (const HandedFile& file : handed.files) {
    throw_if_interrupted();
    add_file(list, file, language, handed.is_one_file);
  }
  for (std::size_t index = first; index < list.programs.size(); ++index) {
    throw_if_interrupted();
    add_parts(list.programs[index], handed.files_in, owners);
  }
  if (file_path == path) return;
  const std::size_t count = list.programs.size() - first;
  const auto added = list.programs.begin() + static_cast<std::ptrdiff_t>(first);
  list.programs.erase(
      std::remove_if(added, list.programs.end(),
                     [&](const Submission& program) { return program.name != path.string(); }),
      list.programs.end());
  if (list.programs.size() == first) {
    throw InputError("{}: there is no such program; {} holds {}", path.string(), file_path.string(),
                     counted(count, "program"));
  }
}

/// A file that belongs to a program gets no verdict of its own.
void set_parts_aside(SubmissionList& list, const Owners& owners) {
  const auto owner_of = [&](const fs::path& name) { return owners.find(name.lexically_normal()); };
  std::erase_if(list.programs, [&](const Submission& program) {
    if (owner_of(program.name) == owners.end()) return false;
    list.skipped.push_back({program.name});
    return true;
  });
  for (SkippedFile& file : list.skipped) {
    if (const auto owner = owner_of(file.name); owner != owners.end()) {
      file.reason = "a part of " + printable(owner->second);
    }
  }
}

std::string content_of(const Submission& submission) {
  std::string content(submission.language != nullptr ? submission.language->name : "");
  const auto add = [&](std::string_view text) {
    content += fmt::format(" {} {}", text.size(), text);
  };
  if (!submission.origin) {
    add(read_file(submission.file, limits::kMaxArchiveMb));
    return content;
  }
  add(submission.code);
  add(submission.origin->whole.bytes());
  for (const Rescue& step : submission.origin->steps)
    add(fmt::format("{} {}", static_cast<int>(step.kind), step.detail));
  for (const ProjectPart& part : submission.origin->parts) {
    add(part.file_name);
    add(part.source);
  }
  return content;
}

}  // namespace

SubmissionList collect_submissions(const std::vector<fs::path>& paths, const Language* language) {
  if (std::ranges::count(paths, fs::path(kStandardInputName)) > 1) {
    throw InputError("-: standard input can be read only once");
  }
  SubmissionList list;
  Owners owners;
  for (const fs::path& path : paths) add_path(list, path, language, owners);
  set_parts_aside(list, owners);
  if (list.programs.empty()) {
    const bool is_one_text = list.skipped.size() == 1 &&
                             list.skipped[0].name == paths.at(0).string() &&
                             !list.skipped[0].name.ends_with('/');
    throw InputError(
        "{}: no program to judge; Tempter takes {}{}", paths.at(0).string(), kKnownLanguages,
        is_one_text
            ? fmt::format(
                  ". This is {}. To have it judged anyway, give its language with --language",
                  list.skipped[0].reason)
            : "");
  }
  return list;
}

const Submission& only_program(const SubmissionList& list, const fs::path& path) {
  if (list.programs.size() > 1) {
    throw InputError("{}: holds {}, and this command takes one, such as {}", path.string(),
                     counted(list.programs.size(), "program"), shell_word(list.programs[0].name));
  }
  return list.programs[0];
}

fs::path without_program_number(const fs::path& path) {
  const std::string name = path.string();
  const std::size_t mark = name.find_last_not_of("0123456789");
  std::error_code ignored;
  const bool has_number =
      mark != std::string::npos && mark > 0 && name[mark] == '#' && mark + 1 < name.size();
  return has_number && !fs::exists(path, ignored) ? fs::path(name.substr(0, mark)) : path;
}

std::string content_key(const Submission& submission) {
  return content_hash(content_of(submission));
}

std::vector<std::size_t> first_copies(const std::vector<Submission>& programs) {
  std::vector<std::size_t> firsts(programs.size());
  std::map<std::string, std::size_t> by_hash;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    try {
      const std::string content = content_of(programs[index]);
      const std::size_t first = by_hash.try_emplace(content_hash(content), index).first->second;
      firsts[index] = first == index || content_of(programs[first]) == content ? first : index;
    } catch (const InputError&) {
      firsts[index] = index;  // large or unreadable, so it is judged by itself
    }
  }
  return firsts;
}

}  // namespace tempter
