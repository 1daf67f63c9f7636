#include "cli/commands/outputs.h"

#include <unistd.h>

#include <algorithm>
#include <cassert>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/places.h"
#include "base/scan.h"
#include "judge/languages/languages.h"

namespace tempter {
namespace {

struct NamedOutput {
  const Option& option;
  std::string path;
  fs::path place;

  [[noreturn]] void refuse(std::string_view reason) const {
    throw InputError("--{} {}: {}", option.name, path, reason);
  }
};

bool has_name_of_source(const fs::path& file) {
  return language_with_extension(extension_of(file)) != nullptr;
}

/// Also through a hard link.
bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
}

bool is_standard_output(const fs::path& file) {
  return is_same_file(file, "/proc/self/fd/1") || is_same_file(file, "/proc/self/fd/2");
}

std::vector<fs::path> named_inputs(const Arguments& arguments) {
  std::vector<fs::path> inputs = arguments.paths();
  for (const Option& option : arguments.options()) {
    if (option.writes != Writes::Nothing || (option.value != "FILE" && option.value != "DIR"))
      continue;
    for (const std::string& path : arguments.all(option)) inputs.emplace_back(path);
  }
  return inputs;
}

/// Pipes and devices are left out, as they hold nothing that could be lost.
std::vector<NamedOutput> named_outputs(const Arguments& arguments) {
  std::vector<NamedOutput> outputs;
  for (const Option& option : arguments.options()) {
    const std::string path = option.writes == Writes::Nothing ? "" : arguments.text(option);
    std::error_code ignored;
    if (!path.empty() && !fs::is_other(path, ignored))
      outputs.push_back({option, path, real_place(path)});
  }
  return outputs;
}

void require_room_for_file(const NamedOutput& output) {
  std::error_code ignored;
  if (output.path.ends_with('/') || fs::is_directory(output.place, ignored) ||
      !can_write_in(output.place.parent_path()) ||
      (access(output.place.c_str(), W_OK) != 0 && errno != ENOENT)) {
    output.refuse("no file can be written there");
  }
  if (is_standard_output(output.path)) output.refuse("the command's text goes to that file too");
}

/// An empty file may come from mktemp, but it may also be a hand-in or the answer to a test.
void require_no_empty_input(const NamedOutput& output, const std::vector<fs::path>& inputs) {
  if (!fs::exists(output.place) || !fs::is_empty(output.place)) return;
  const auto holds_it = [&](const fs::path& input) {
    return is_within(output.place, real_place(input));
  };
  if (std::ranges::any_of(inputs, holds_it)) output.refuse("would overwrite an input");
  if (has_name_of_source(output.place)) output.refuse("would overwrite a source file");
}

void require_replaceable_report(const NamedOutput& report, const std::vector<fs::path>& inputs) {
  assert(report.option.is_earlier_report != nullptr);
  if (!fs::exists(report.place)) return;
  const auto is_it = [&](const fs::path& input) { return is_same_file(input, report.place); };
  if (std::ranges::any_of(inputs, is_it)) report.refuse("would overwrite an input");
  if (has_name_of_source(report.place)) {
    report.refuse("would overwrite a source file. Did you forget to name the report?");
  }
  if (!fs::is_empty(report.place) && !report.option.is_earlier_report(beginning_of(report.place))) {
    report.refuse(
        "would overwrite a file that is no such report of Tempter's. Choose another name, or "
        "remove the file");
  }
}

/// In `--feedback class/*`, the first student's folder stands where the name belongs.
bool is_first_of_the_operands(const NamedOutput& folder, const Arguments& arguments) {
  if (arguments.operands().empty()) return false;
  const std::string& next = arguments.operands()[0];
  const fs::path neighbour = real_place(next);
  return has_text(arguments.command_line(),
                  fmt::format(" --{} {} {}", folder.option.name, shell_word(folder.path),
                              shell_word(next))) &&
         neighbour != folder.place && neighbour.parent_path() == folder.place.parent_path() &&
         std::ranges::any_of(files_below(folder.place), has_name_of_source);
}

void require_folder(const NamedOutput& folder, const Arguments& arguments) {
  std::error_code ignored;
  if (!arguments.has(folder.option) || !fs::exists(folder.place, ignored)) return;
  if (!fs::is_directory(folder.place, ignored)) folder.refuse("is a file, and a folder is needed");
  if (is_first_of_the_operands(folder, arguments)) {
    folder.refuse(
        "holds source files. Did you forget to name the folder? If not, put this option last");
  }
}

/// "a.fixed.c" for "a.c", or else "a.fixed-2.c" and so on.
fs::path free_name_beside(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path name = file;
    name.replace_extension(fmt::format("fixed{}{}", number == 1 ? "" : fmt::format("-{}", number),
                                       file.extension().string()));
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

}  // namespace

void require_safe_outputs(const Arguments& arguments) {
  const std::vector<fs::path> inputs = named_inputs(arguments);
  for (const fs::path& input : inputs) {
    if (is_standard_output(input))
      throw InputError("{}: is an input, and the command's text goes to it too", input.string());
  }
  const std::vector<NamedOutput> outputs = named_outputs(arguments);
  for (const NamedOutput& output : outputs) {
    if (output.option.writes == Writes::Folder) {
      require_folder(output, arguments);
      continue;
    }
    require_room_for_file(output);
    if (output.option.writes == Writes::Report) require_replaceable_report(output, inputs);
    require_no_empty_input(output, inputs);
    for (const NamedOutput& other : outputs) {
      if (&other != &output && is_within(other.place, output.place))
        output.refuse(fmt::format("--{} writes there too", other.option.name));
    }
  }
}

bool can_write_in(const fs::path& folder) {
  const fs::path existing = nearest_existing(real_place(folder));
  std::error_code ignored;
  return fs::is_directory(existing, ignored) && access(existing.c_str(), W_OK | X_OK) == 0;
}

RepairFile::RepairFile(fs::path path) : path_(std::move(path)), first_content_(content()) {}

void RepairFile::require_new_or(const fs::path& program) const {
  if (first_content_.value_or("").empty() || is_same_file(real_place(path_), program)) return;
  throw InputError(
      "--write {}: would overwrite a file that is not the program itself. Choose another name, or "
      "remove the file",
      path_.string());
}

void RepairFile::write(std::string_view repaired) const {
  if (content() == first_content_) {
    write_file_atomically(path_, repaired);
    return;
  }
  const fs::path spare = free_name_beside(path_);
  write_file(spare, "");
  std::error_code ignored;
  if (fs::exists(path_, ignored)) fs::permissions(spare, fs::status(path_).permissions(), ignored);
  write_file_atomically(spare, repaired);
  throw InputError(
      "{}: was changed during the search, so it is left as it is. The repaired program, without "
      "that change, is in {}",
      path_.string(), spare.string());
}

std::optional<std::string> RepairFile::content() const {
  const fs::path place = real_place(path_);
  std::error_code ignored;
  return fs::is_regular_file(place, ignored) ? std::optional(read_file(place)) : std::nullopt;
}

}  // namespace tempter
