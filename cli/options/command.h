// The option table's types. Parsing, --help, the manual page, the completion and docs/commands.md
// are all made from the commands' entries.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tempter {

class Arguments;

enum class ExitStatus : std::uint8_t {
  Clean = 0,
  Finding = 1,
  BadInput = 2,
  HarnessFailed = 3,
  Interrupted = 130
};

/// Keeps `text` until the program ends.
std::string_view lasting_text(std::string text);

/// For an entry of the table that states a limit or a default, which is declared elsewhere.
template <class... Args>
std::string_view table_text(fmt::format_string<Args...> format, Args&&... args) {
  return lasting_text(fmt::format(format, std::forward<Args>(args)...));
}

struct Choice {
  std::string_view name;
  std::string_view description;
};

/// What a command writes at the path that an option names. cli/commands/outputs.h has the rules.
enum class Writes : std::uint8_t { Nothing, Report, Program, Folder };

struct Option {
  std::string_view name;
  /// Empty for a switch.
  std::string_view value;
  std::string_view help;
  /// Used if the option is not given, and shown in the help.
  std::string_view fallback;
  /// The names that it takes, if it takes one of a list.
  std::vector<Choice> (*choices)() = nullptr;
  /// It may be given more than once; see Arguments::all.
  bool repeats = false;
  Writes writes = Writes::Nothing;
  /// For a report: whether a file with this content is an earlier one, which may be replaced.
  bool (*is_earlier_report)(std::string_view) = nullptr;

  /// The same option, for a command in which it means something more particular.
  Option saying(std::string_view other_help, std::string_view other_fallback = {}) const {
    Option other = *this;
    other.help = other_help;
    other.fallback = other_fallback;
    return other;
  }
};

struct Subcommand {
  std::string_view name;
  /// As "FILE", "[FILE]" or "FILE...", which also sets how many it takes.
  std::string_view operands;
  std::string_view summary;
  std::string_view description;
  std::vector<Option> options;
  /// Without the leading "tempter".
  std::vector<std::string_view> examples;
  ExitStatus (*run)(const Arguments&) = nullptr;
  /// False if Ctrl-C may end it on the spot.
  bool cleans_up = true;
  /// In place of `run`, if the options name a problem of the user's own. It is null for a command
  /// that does the same for every Problem.
  ExitStatus (*run_on_own_problem)(const Arguments&) = nullptr;
};

}  // namespace tempter
