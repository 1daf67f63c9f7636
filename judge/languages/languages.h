#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/process/launch_protocol.h"
#include "judge/languages/recipe.h"

namespace tempter {

/// In a command, the first word is a tool on PATH or the built {program}. {source} is the copy of
/// the source, {folder} holds both, {entry} is what is run, {stack} and {heap} are megabytes, and
/// {flags} and {cached} stand for the recipe's flags and `cached_flags`. {parts} is the other
/// sources of a project, and {isolated} keeps Python from every module but its own and the
/// project's.
struct Language {
  std::string_view name;
  std::vector<std::string_view> extensions;
  /// The Debian package that has its tools.
  std::string_view package;
  std::string_view file_name;
  /// Empty for a program that is ready to run.
  std::vector<std::string_view> compile;
  std::vector<std::string_view> run = {"{program}"};
  void (*prepare)(Recipe&) = nullptr;
  Repairs repairs = nullptr;
  /// Flags that make the compiler quicker, and change nothing in what it builds.
  std::vector<std::string> (*cached_flags)(const Recipe&, bool sandbox) = nullptr;
  /// Whether gcc's sanitizers and coverage can be built in.
  bool instrumentable = false;

  // The allowance.
  double time_factor = 1;
  int extra_memory_mb = 0;
  /// A runtime that takes tens of milliseconds to start is given fewer cases alone.
  bool starts_slowly = false;
  /// False where no allowance lets the usual search finish the hardest legal mazes.
  bool timed_on_hard_cases = true;
  /// What its runtime writes when it is refused memory.
  std::string_view out_of_memory_text;
  Profile profile = Profile::Run;
  /// Its runtime names the source file when the program fails, and a person reads that.
  bool prints_stack_traces = false;
  /// Its tools misread a folder whose name has more than ASCII letters, digits and the like.
  bool needs_plain_folder = false;
};

/// As `Language::name`, in either case, or as an extension without its dot. Null if there is none.
const Language* language_named(std::string_view name);

/// `extension` is in lower case, with its dot. Null if no language has it.
const Language* language_with_extension(std::string_view extension);

/// By extension, or else by how the file begins. Null for a file that is no program.
const Language* language_of(const fs::path& file);

}  // namespace tempter
