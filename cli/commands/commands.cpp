#include "cli/commands/commands.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/switches.h"
#include "cli/commands/outputs.h"
#include "cli/options/arguments.h"
#include "cli/options/config_file.h"
#include "cli/options/manual.h"
#include "cli/options/shared.h"
#include "cli/report/formats/terminal.h"

namespace tempter {
namespace {

const std::vector<Subcommand>& all_commands();

const Subcommand& command_named(std::string_view name) {
  std::vector<Choice> names;
  for (const Subcommand& command : all_commands()) {
    if (command.name == name) return command;
    names.push_back({command.name, ""});
  }
  const std::string hint = suggestion(name, names);
  throw InputError("there is no command '{}'{}", name,
                   hint.empty() ? "; see tempter --help" : hint);
}

std::vector<Choice> manual_forms() {
  return {{"man", "the manual page"},
          {"bash", "completion for bash"},
          {"markdown", "the command reference"}};
}
constexpr Option kAs{"as", "FORM", "describe all commands in this form", "", manual_forms};

ExitStatus run_help(const Arguments& arguments) {
  if (arguments.has(kAs)) {
    print(std::array{manual_page, bash_completion,
                     markdown_reference}[arguments.choice(kAs)](all_commands()));
  } else {
    print(arguments.operands().empty() ? overview_help(all_commands())
                                       : command_help(command_named(arguments.operands()[0])));
  }
  return ExitStatus::Clean;
}

constexpr Option kConfig{"config", "FILE", "options, one to a line, as in: time-limit = 2"};
constexpr Option kVerbose{"verbose", "",
                          "log each step, with its time and its outcome, to standard error"};
constexpr Option kWithout{.name = "without",
                          .value = "TABLE/NAME",
                          .help = "switch off a technique that --verbose names; may be repeated",
                          .repeats = true};

std::vector<Subcommand> with_common_options(std::vector<Subcommand> commands) {
  for (Subcommand& command : commands) {
    const bool runs_programs =
        std::ranges::count(command.options, option::kTimeLimit.name, &Option::name) > 0;
    if (runs_programs)
      command.options.insert(command.options.end(),
                             {option::kCxxFlags, option::kFileIo, option::kEncoding, kWithout});
    if (command.run != run_help) command.options.insert(command.options.end(), {kConfig, kVerbose});
  }
  return commands;
}

void report_on_techniques() {
  for (const auto& [name, uses, helped] : technique_counts()) {
    log_line(
        fmt::format("{}: helped in {} of {}", name, with_commas(helped), counted(uses, "use")));
  }
  for (const std::string& name : unmet_switches()) {
    complain(fmt::format("--without {}: this run came to no such technique", name));
  }
}

const std::vector<Subcommand>& all_commands() {
  static const std::vector<Subcommand> commands =
      with_common_options({check_command(),
                           fix_command(),
                           fuzz_command(),
                           replay_command(),
                           shrink_command(),
                           solve_command(),
                           prove_command(),
                           sweep_command(),
                           faults_command(),
                           gen_command(),
                           infer_command(),
                           validate_command(),
                           export_command(),
                           audit_command(),
                           merge_command(),
                           {"help",
                            "[COMMAND]",
                            "describe the commands",
                            "Lists the commands, or describes one.",
                            {kAs},
                            {"help check", "help --as bash"},
                            run_help}});
  return commands;
}

ExitStatus dispatch(const std::vector<std::string>& words) {
  if (words.empty()) throw InputError("name a command.\n\n{}", overview_help(all_commands()));
  if (words[0] == "--version") {
    print("tempter " TEMPTER_VERSION "\n");
    return ExitStatus::Clean;
  }
  const Subcommand& command =
      command_named(words[0] == "--help" || words[0] == "-h" ? "help" : words[0]);
  Arguments arguments(command, {words.begin() + 1, words.end()});
  if (arguments.wants_help()) {
    print(command_help(command));
    return ExitStatus::Clean;
  }
  if (arguments.has(kConfig))
    arguments.add_missing(settings_in(arguments.text(kConfig), all_commands()));
  (command.cleans_up ? catch_interrupts : exit_on_interrupt)();
  require_safe_outputs(arguments);
  set_verbose(arguments.has(kVerbose));
  note_proposals(arguments.has(kVerbose));
  state_encoding(arguments.text(option::kEncoding));
  switch_off(arguments.all(kWithout));
  const bool is_own = command.run_on_own_problem != nullptr && option::names_own_problem(arguments);
  const ExitStatus status = (is_own ? command.run_on_own_problem : command.run)(arguments);
  report_on_techniques();
  // Also where the signal came too late for the command to look.
  return interrupted() ? ExitStatus::Interrupted : status;
}

}  // namespace

ExitStatus run_command_line(const std::vector<std::string>& words) {
  try {
    return dispatch(words);
  } catch (const std::exception& error) {
    complain(interrupted() ? "interrupted" : error.what());
    if (interrupted()) return ExitStatus::Interrupted;
    return dynamic_cast<const InputError*>(&error) != nullptr ? ExitStatus::BadInput
                                                              : ExitStatus::HarnessFailed;
  }
}

ExitStatus status_after(bool found, const std::vector<std::string>& storage_errors) {
  complain_of_each(storage_errors);
  if (interrupted()) return ExitStatus::Interrupted;
  if (found) return ExitStatus::Finding;
  return storage_errors.empty() ? ExitStatus::Clean : ExitStatus::HarnessFailed;
}

}  // namespace tempter
