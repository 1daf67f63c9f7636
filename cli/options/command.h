// The option table's types. Parsing, --help, the manual page, the completion and docs/commands.md
// are all made from the commands' entries.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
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

struct Choice {
  std::string_view name;
  std::string_view description;
};

struct Option {
  std::string_view name;
  /// Empty for a switch.
  std::string_view value;
  std::string_view help;
  /// Used if the option is not given, and shown in the help.
  std::string_view fallback;
  /// The names that it takes, if it takes one of a list.
  std::vector<Choice> (*choices)() = nullptr;

  /// The same option, for a command in which it means something more particular.
  Option saying(std::string_view other_help, std::string_view other_fallback = {}) const {
    return {name, value, other_help, other_fallback, choices};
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
};

}  // namespace tempter
