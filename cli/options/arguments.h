#pragma once

#include <map>
#include <set>

#include "base/files.h"
#include "cli/options/command.h"

namespace tempter {

/// The words after a command's name. Everything here throws InputError for bad usage.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(const Subcommand& command, const std::vector<std::string>& words);

  /// Takes those that this command has, and that were not typed.
  void add_missing(const Values& defaults);

  std::string_view command_name() const { return command_.name; }
  const std::vector<Option>& options() const { return command_.options; }
  bool wants_help() const { return wants_help_; }
  const std::vector<std::string>& operands() const { return operands_; }
  std::vector<fs::path> paths() const { return {operands_.begin(), operands_.end()}; }

  bool has(const Option& option) const { return given_.contains(option.name); }
  /// As given, or else the fallback in this command's table.
  std::string text(const Option& option) const;
  /// Each value of an option that repeats, in the order given.
  std::vector<std::string> all(const Option& option) const;
  std::uint64_t number(const Option& option, std::uint64_t least, std::uint64_t most) const;
  int small_number(const Option& option, int least, int most) const {
    return static_cast<int>(number(option, least, most));
  }
  /// Above zero.
  double seconds(const Option& option, double most) const;
  /// The index among the option's choices.
  std::size_t choice(const Option& option) const;

  /// Refuses options that would have no effect, as in `forbid({kInject}, "with a submission")`.
  void forbid(std::initializer_list<Option> options, std::string_view when) const;

  /// This command as it was typed, for a shell.
  std::string command_line() const;
  /// Those of `options` that were given, each after a space, for a shell.
  std::string repeat(std::initializer_list<Option> options) const;

 private:
  void parse();
  void check_operand_count() const;

  const Subcommand& command_;
  std::vector<std::string> words_;
  std::vector<std::string> operands_;
  Values given_;
  std::set<std::string, std::less<>> untyped_;
  bool wants_help_ = false;
};

/// "; did you mean 'NAME'?" for the name nearest to `typed`, or nothing if none is near.
std::string suggestion(std::string_view typed, const std::vector<Choice>& choices,
                       std::string_view prefix = "");

}  // namespace tempter
