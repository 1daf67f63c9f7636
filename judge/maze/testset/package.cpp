#include "judge/maze/testset/package.h"

#include <yaml-cpp/emitter.h>

#include <map>

#include "base/errors.h"
#include "base/interrupt.h"
#include "embedded/maze.h"
#include "judge/intake/archive.h"
#include "judge/maze/cases.h"
#include "judge/maze/output_check.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

using Contents = std::map<std::string, std::string>;

void add_templates(Contents& contents, std::string_view folder) {
  for (const Resource& file : maze_files().below(folder)) {
    contents[std::string(file.path.substr(folder.size()))] = file.content;
  }
}

void add_solutions(Contents& contents) {
  for (const fs::path solution :
       {"accepted/accepted.cpp", "wrong_answer/count_cut_too_eager.cpp",
        "wrong_answer/shortest_path_parity.cpp", "time_limit_exceeded/no_parity_cut.cpp"}) {
    contents["submissions" / solution] =
        maze_files().content(("corpus/submissions" / solution.filename()).string());
  }
}

void add_tests(Contents& contents, PackageFormat format, const std::vector<TestFile>& files) {
  for (std::size_t index = 0; index < files.size(); ++index) {
    const TestFile& file = files[index];
    std::string stem = test_name(format, files, index);
    if (is_whole_package(format)) stem.insert(0, index == 0 ? "data/sample/" : "data/secret/");
    if (format == PackageFormat::Icpc) {
      YAML::Emitter description;
      description << YAML::DoubleQuoted << file.purpose;
      contents[stem + ".yaml"] = fmt::format("description: {}\n", description.c_str());
    } else if (is_whole_package(format)) {
      contents[stem + ".desc"] = file.purpose + "\n";
    }
    contents[stem + ".in"] = print_cases(file.cases);
    contents[stem + (format == PackageFormat::Numbered ? ".out" : ".ans")] =
        print_answers(confirmed_answers(file.cases));
  }
}

Contents contents_of(PackageFormat format, const std::vector<TestFile>& files) {
  Contents contents;
  add_tests(contents, format, files);
  if (!is_whole_package(format)) return contents;
  const bool is_legacy = format != PackageFormat::Icpc;
  add_templates(contents, "corpus/package/common/");
  add_templates(contents, is_legacy ? "corpus/package/legacy/" : "corpus/package/2025-09/");
  contents[is_legacy ? "problem_statement/problem.en.tex" : "statement/problem.en.tex"] =
      maze_files().content("corpus/package/problem.en.tex");
  add_solutions(contents);
  if (format == PackageFormat::Domjudge) add_templates(contents, "corpus/package/domjudge/");
  return contents;
}

}  // namespace

bool is_whole_package(PackageFormat format) {
  return format != PackageFormat::Plain && format != PackageFormat::Numbered;
}

std::string test_name(PackageFormat format, const std::vector<TestFile>& files, std::size_t index) {
  return format == PackageFormat::Numbered ? std::to_string(index + 1) : files[index].name;
}

void require_unused(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(folder, ignored))) return;
  if (!fs::is_directory(folder, ignored) || !fs::is_empty(folder, ignored)) {
    throw InputError("{}: exists and is not an empty folder; export never overwrites",
                     folder.string());
  }
}

void write_new_files(const fs::path& folder, const std::map<std::string, std::string>& files) {
  require_unused(folder);
  make_folders(folder);
  const ScratchFolder draft(folder);
  for (const auto& [name, content] : files) write_file(draft.path() / name, content);
  const std::vector<fs::path> written(fs::directory_iterator(draft.path()), {});
  for (const fs::path& path : written) fs::rename(path, folder / path.filename());
}

fs::path write_package(const fs::path& folder, PackageFormat format,
                       const std::vector<TestFile>& files) {
  Contents contents = contents_of(format, files);
  throw_if_interrupted();
  // DOMjudge takes the problem's short name from the archive's.
  const std::string archive = "tempter.zip";
  if (format == PackageFormat::Domjudge) {
    const ScratchFolder scratch;
    write_zip(scratch.path() / archive, contents);
    contents = {{archive, read_file(scratch.path() / archive)}};
  }
  write_new_files(folder, contents);
  return format == PackageFormat::Domjudge ? folder / archive : folder;
}

bool is_package_name(const fs::path& folder) {
  return fs::canonical(folder).filename().string().find_first_not_of(
             "abcdefghijklmnopqrstuvwxyz0123456789") == std::string::npos;
}

}  // namespace tempter
