#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/process/launch_protocol.h"
#include "judge/intake/submissions.h"
#include "judge/languages/recipe.h"

namespace tempter {

/// In a command, the first word is a tool on PATH or the built {program}. {source} is the copy of
/// the source, {folder} holds both, {entry} is what is run, {stack} and {heap} are megabytes, and
/// {flags} and {cached} stand for the recipe's flags and `cached_flags`. {parts} is the other
/// sources of a project, and {isolated} keeps Python from every module but its own and the
/// project's.
struct Language : SourceKind {
  /// The Debian package that has its tools.
  std::string_view package;
  std::string_view file_name;
  /// Empty for a program that is ready to run.
  std::vector<std::string_view> compile;
  std::vector<std::string_view> run = {"{program}"};
  void (*prepare)(Recipe&) = nullptr;
  /// Writes what the recipe's flags name into the folder of the build.
  void (*write_support)(const Recipe&, const fs::path& folder) = nullptr;
  Repairs repairs = nullptr;
  /// If so, the errors of a repaired build are never shown.
  bool repairs_are_guesses = false;
  /// After the build, for a language that does not start from its file. `stem` is of the user's
  /// name for that. False if nothing can be run.
  bool (*choose_entry)(Recipe&, const fs::path& folder, const std::string& stem) = nullptr;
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

const SourceKinds& languages();

/// `kind` is one of `languages()`.
inline const Language& as_language(const SourceKind& kind) {
  return static_cast<const Language&>(kind);
}

// As the lookups of SourceKinds.
const Language* language_named(std::string_view name);
const Language* language_with_extension(std::string_view extension);
const Language* language_of(const fs::path& file);

/// `take_in`, with every language.
SubmissionList collect_submissions(const std::vector<fs::path>& paths,
                                   const IntakeOptions& options = {});

}  // namespace tempter
