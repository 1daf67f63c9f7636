#include "judge/intake/submissions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/scan.h"
#include "judge/intake/belongings.h"
#include "judge/intake/file_programs.h"
#include "judge/intake/projects.h"

namespace tempter {
namespace {

class Intake {
 public:
  Intake(const SourceKinds& kinds, const IntakeOptions& options)
      : kinds_(kinds), options_(options) {}

  void add_path(const fs::path& path) {
    const fs::path file_path = without_program_number(path);
    const HandedFiles& handed = handed_.emplace_back(files_at(file_path, list_.unpacked));
    std::vector<Submission> programs;
    for (const HandedFile& file : handed.files) {
      throw_if_interrupted();
      paths_.push_back(file.name);
      std::ranges::move(programs_or_skip(file, handed.is_one_file), std::back_inserter(programs));
    }
    if (handed.is_one_file) {
      for (const HandedFile& file : handed.files_in(file_path.parent_path()))
        paths_.push_back(file.name);
      named_.insert(file_path.string());
    }
    if (const std::size_t count = programs.size(); file_path != path) {
      std::erase_if(programs, [&](const Submission& each) { return each.name != path.string(); });
      if (programs.empty()) {
        throw InputError("{}: there is no such program; {} holds {}", path.string(),
                         file_path.string(), counted(count, "program"));
      }
    }
    listings_.insert(listings_.end(), programs.size(), &handed.files_in);
    std::ranges::move(programs, std::back_inserter(list_.programs));
  }

  SubmissionList finish() && {
    std::vector<std::string> names(list_.programs.size());
    std::ranges::transform(list_.programs, names.begin(), &Submission::name);
    const Students students(paths_, names);
    for (Submission& program : list_.programs) program.student = students.owner_of(program.name);

    Belongings belongings(students, kinds_, options_.shared_folders);
    std::vector<Project> projects = projects_among(belongings);
    const std::set<std::string> contested = belongings.withhold_contested();
    if (!contested.empty()) projects = projects_among(belongings);
    for (const std::string& name : contested) {
      set_aside(name, {.reason = "the programs of several students ask for it; if it is for them "
                                 "all, put it in a folder that --include names"});
    }
    for (std::size_t index = 0; index < projects.size(); ++index)
      adopt(list_.programs[index], std::move(projects[index]));
    set_executables_aside();

    std::erase_if(list_.programs, [&](const Submission& program) {
      if (!aside_.contains(fs::path(program.name).lexically_normal())) return false;
      list_.skipped.push_back({program.name});
      return true;
    });
    for (SkippedFile& file : list_.skipped) {
      const auto aside = aside_.find(fs::path(file.name).lexically_normal());
      if (aside != aside_.end()) file = {file.name, aside->second.reason, aside->second.student};
      if (aside == aside_.end()) file.student = students.owner_of(file.name);
    }
    return std::move(list_);
  }

 private:
  std::vector<Submission> programs_or_skip(const HandedFile& file, bool is_named) {
    if (file.state == HandedFile::State::Unreadable)
      return {{file.name, file.file, nullptr, file.reason}};
    if (file.state == HandedFile::State::Skipped) {
      list_.skipped.push_back({file.name, file.reason});
      return {};
    }
    try {
      std::vector<Submission> programs = programs_of(file, kinds_, options_.language, is_named);
      if (programs.empty()) list_.skipped.push_back({file.name, reason_for_skipping(file)});
      return programs;
    } catch (const InputError& error) {
      return {{file.name, file.file, nullptr, error.what()}};
    }
  }

  /// One for each program.
  std::vector<Project> projects_among(Belongings& belongings) {
    std::vector<Project> projects(list_.programs.size());
    for (std::size_t index = 0; index < projects.size(); ++index) {
      throw_if_interrupted();
      Submission& program = list_.programs[index];
      if (program.language == nullptr || !program.language->is_source ||
          (program.origin && program.origin->excerpt)) {
        continue;
      }
      projects[index] = belongings.project_of({program.name, program.file}, *program.language,
                                              *listings_[index], program.part_files);
    }
    return projects;
  }

  /// Such a file gets no verdict of its own.
  void set_aside(const fs::path& name, const SkippedFile& why) {
    aside_.try_emplace(name.lexically_normal(), why);
  }

  void adopt(Submission& program, Project project) {
    for (const std::string& name : project.owned)
      set_aside(name,
                {.reason = "a part of " + printable(program.name), .student = program.student});
    if (project.parts.empty()) return;
    const fs::path folder = fs::path(program.name).lexically_normal().parent_path();
    std::set<std::string> names;
    for (const ProjectPart& part : project.parts)
      names.insert(fs::path(part.name).lexically_normal().lexically_proximate(folder).string());
    Origin origin = program.origin ? *program.origin : Origin();
    origin.steps.push_back(
        {Rescue::Kind::BuiltWithParts, fmt::format("{}", fmt::join(names, ", "))});
    origin.parts = std::move(project.parts);
    program.origin = std::make_shared<Origin>(std::move(origin));
    program.code = std::move(project.source);
  }

  /// What a compiler left beside a source is no second solution.
  void set_executables_aside() {
    std::set<std::string> with_source;
    for (const Submission& program : list_.programs) {
      if (program.language != nullptr && program.language->is_source)
        with_source.insert(program.student);
    }
    for (const Submission& program : list_.programs) {
      if (program.language == nullptr || program.language->is_source ||
          named_.contains(program.name) || !with_source.contains(program.student)) {
        continue;
      }
      set_aside(program.name, {.reason = "an executable beside the student's source",
                               .student = program.student});
    }
  }

  const SourceKinds& kinds_;
  const IntakeOptions& options_;
  SubmissionList list_;
  std::deque<HandedFiles> handed_;
  /// For each program.
  std::vector<const FolderListing*> listings_;
  /// Of all the files, and of the neighbours of those in `named_`, which the user named one by one.
  std::vector<std::string> paths_;
  std::set<std::string> named_;
  std::map<fs::path, SkippedFile> aside_;
};

std::string known_languages(const SourceKinds& kinds) {
  std::set<std::string_view> names;
  for (const SourceKind* kind : kinds.all) {
    if (kind->is_source) names.insert(kind->name);
  }
  return fmt::format("{} or an executable", fmt::join(names, ", "));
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

SubmissionList take_in(const std::vector<fs::path>& paths, const SourceKinds& kinds,
                       const IntakeOptions& options) {
  if (std::ranges::count(paths, fs::path(kStandardInputName)) > 1) {
    throw InputError("-: standard input can be read only once");
  }
  Intake intake(kinds, options);
  for (const fs::path& path : paths) intake.add_path(path);
  SubmissionList list = std::move(intake).finish();
  if (list.programs.empty()) {
    const bool is_one_text = list.skipped.size() == 1 &&
                             list.skipped[0].name == paths.at(0).string() &&
                             !list.skipped[0].name.ends_with('/');
    throw InputError(
        "{}: no program to judge; Tempter takes {}{}", paths.at(0).string(), known_languages(kinds),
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
