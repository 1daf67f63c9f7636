#include "cli/options/manual.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/scan.h"
#include "cli/report/layout.h"

namespace tempter {
namespace {

constexpr std::string_view kPurpose =
    "Tempter tests and proves solutions to \"Tempter of the Bone\" (HDU 1010): is there a "
    "self-avoiding walk of exactly T steps from S to D?";

constexpr std::array<Choice, 5> kExitStatuses{
    {{"0", "nothing wrong"},
     {"1", "a finding, a rejected submission, an unsound rule, an illegal file or a weak test set"},
     {"2", "bad usage, unreadable input or nothing to work on"},
     {"3", "Tempter itself failed, or could not judge a program (JE)"},
     {"130", "interrupted"}}};

constexpr std::string_view kStreams =
    "Results go to standard output and progress to standard error. Colour and progress bars appear "
    "only on a terminal, and NO_COLOR turns the colour off. Scratch folders go under TMPDIR.";

std::string usage_of(const Subcommand& command) {
  return fmt::format("tempter {}{}{}{}", command.name, command.operands.empty() ? "" : " ",
                     command.operands, command.options.empty() ? "" : " [OPTIONS]");
}

std::string spelling_of(const Option& option) {
  return fmt::format("--{}{}{}", option.name, option.value.empty() ? "" : " ", option.value);
}

std::string meaning_of(const Option& option) {
  if (option.fallback.empty()) return std::string(option.help);
  return fmt::format("{} (default: {})", option.help, option.fallback);
}

/// Those that the help lists. A long list without descriptions has a command of its own.
std::vector<Choice> described_choices(const Option& option) {
  std::vector<Choice> choices =
      option.choices != nullptr ? option.choices() : std::vector<Choice>();
  std::erase_if(choices, [](const Choice& choice) { return choice.description.empty(); });
  return choices;
}

std::string help_row(std::string_view left, std::string_view right, std::size_t width) {
  return wrapped(right, width + 4).replace(2, left.size(), left);
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&" + std::string(text);
  replace_all(escaped, "-", "\\-");
  replace_all(escaped, "'", "\\(aq");
  replace_all(escaped, "`", "");
  replace_all(escaped, "\n\n", "\n.PP\n");
  return escaped + "\n";
}

std::string completion_of(const Subcommand& command) {
  std::string flags = "--help";
  std::string values;
  for (const Option& option : command.options) {
    flags += fmt::format(" --{}", option.name);
    if (option.value.empty() || option.value == "FILE" || option.value == "DIR") continue;
    std::string names;
    if (option.choices != nullptr) {
      for (const Choice& choice : option.choices()) names += fmt::format(" {}", choice.name);
    }
    values += fmt::format("    '{} --{}') words='{}' ;;\n", command.name, option.name, names);
  }
  return values +
         fmt::format("    '{} '*) [[ $typed == -* ]] && words='{}' ;;\n", command.name, flags);
}

std::string markdown_rows(const Option& option) {
  std::string rows = fmt::format("| `{}` | {} |\n", spelling_of(option), meaning_of(option));
  for (const Choice& choice : described_choices(option))
    rows += fmt::format("| | `{}`: {} |\n", choice.name, choice.description);
  return rows;
}

std::string markdown_table(const std::vector<Option>& options) {
  std::string table = options.empty() ? "" : "\n| option | meaning |\n| --- | --- |\n";
  for (const Option& option : options) table += markdown_rows(option);
  return table;
}

/// Those that mean the same in several commands. Each name stands once, with its first such
/// meaning.
std::vector<Option> shared_options(std::span<const Subcommand> commands) {
  std::vector<Option> shared;
  std::set<std::string> seen;
  for (const Subcommand& command : commands) {
    for (const Option& option : command.options) {
      if (!seen.insert(markdown_rows(option)).second &&
          std::ranges::count(shared, option.name, &Option::name) == 0) {
        shared.push_back(option);
      }
    }
  }
  std::ranges::sort(shared, {}, &Option::name);
  return shared;
}

}  // namespace

std::string overview_help(std::span<const Subcommand> commands) {
  std::string text = wrapped(kPurpose, 0) + "\nUsage: tempter COMMAND [OPTIONS]\n\n";
  for (const Subcommand& command : commands) text += help_row(command.name, command.summary, 8);
  text +=
      "\nExamples:\n  tempter check solution.cpp\n  tempter check --help\n  tempter "
      "--version\n\nExit status:\n";
  for (const Choice& status : kExitStatuses) text += help_row(status.name, status.description, 3);
  return text;
}

std::string command_help(const Subcommand& command) {
  std::string text =
      fmt::format("Usage: {}\n\n{}", usage_of(command), wrapped(command.description, 0));
  if (!command.options.empty()) text += "\nOptions:\n";
  for (const Option& option : command.options) {
    text += help_row(spelling_of(option), meaning_of(option), 20);
    for (const Choice& choice : described_choices(option)) {
      text += help_row(fmt::format("    {}", choice.name), choice.description, 22);
    }
  }
  return text +
         fmt::format("\nExamples:\n  tempter {}\n", fmt::join(command.examples, "\n  tempter "));
}

std::string manual_page(std::span<const Subcommand> commands) {
  std::string page = ".TH TEMPTER 1 \"\" \"tempter " TEMPTER_VERSION
                     "\"\n.SH NAME\n"
                     "tempter \\- fuzz and verify solutions to Tempter of the Bone\n"
                     ".SH SYNOPSIS\n.B tempter\nCOMMAND [OPTIONS]\n.SH DESCRIPTION\n" +
                     roff(kPurpose) + ".PP\n" + roff(kStreams) + ".SH COMMANDS\n";
  for (const Subcommand& command : commands) {
    page += ".SS " + roff(usage_of(command)) + roff(command.description);
    for (const Option& option : command.options) {
      page += ".TP\n.B " + roff(spelling_of(option)) + roff(meaning_of(option));
      for (const Choice& choice : described_choices(option)) {
        page += ".br\n" + roff(fmt::format("{}: {}", choice.name, choice.description));
      }
    }
    page += ".PP\nExamples:\n.RS\n.nf\n";
    for (const std::string_view example : command.examples)
      page += roff(fmt::format("tempter {}", example));
    page += ".fi\n.RE\n";
  }
  page += ".SH EXIT STATUS\n";
  for (const Choice& status : kExitStatuses)
    page += ".TP\n" + roff(status.name) + roff(status.description);
  return page;
}

std::string bash_completion(std::span<const Subcommand> commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const Subcommand& command : commands) {
    names += fmt::format(" {}", command.name);
    cases += completion_of(command);
  }
  return fmt::format(R"(# shellcheck shell=bash
_tempter() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}  esac
  if ((COMP_CWORD == 1)) || [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == help ]]; then
    words='{}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _tempter tempter
)",
                     cases, names);
}

std::string markdown_reference(std::span<const Subcommand> commands) {
  std::string page =
      "# Commands\n\n<!-- Written by `tempter help --as markdown`. Edit the table in "
      "cli/commands/. -->\n\n" +
      wrapped(kStreams, 0) + "\n| exit status | meaning |\n| --- | --- |\n";
  for (const Choice& status : kExitStatuses)
    page += fmt::format("| {} | {} |\n", status.name, status.description);
  const std::vector<Option> shared = shared_options(commands);
  page += "\n## Shared options\n\nEach command below lists those that it takes.\n" +
          markdown_table(shared);
  for (const Subcommand& command : commands) {
    page += fmt::format("\n## {}\n\n    {}\n\n{}", command.name, usage_of(command),
                        wrapped(command.description, 0));
    std::vector<Option> own;
    std::vector<std::string> names;
    for (const Option& option : command.options) {
      if (std::ranges::count(shared, markdown_rows(option), markdown_rows) > 0) {
        names.push_back(fmt::format("`--{}`", option.name));
      } else {
        own.push_back(option);
      }
    }
    page += markdown_table(own);
    if (!names.empty())
      page += "\n" + wrapped(fmt::format("Shared: {}.", fmt::join(names, ", ")), 0);
    page += fmt::format("\n    tempter {}\n", fmt::join(command.examples, "\n    tempter "));
  }
  return page;
}

}  // namespace tempter
