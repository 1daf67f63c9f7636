#include "cli/options/arguments.h"

#include <fmt/ranges.h>

#include <boost/program_options.hpp>
#include <charconv>
#include <numeric>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"

namespace tempter {
namespace {

namespace po = boost::program_options;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<Choice>& choices,
                       std::string_view prefix) {
  const std::string word = lower_case(typed.substr(0, 64));
  std::string best;
  std::size_t least = 3 + word.size() / 4;
  for (const Choice& choice : choices) {
    const bool is_part = word.size() >= 3 && choice.name.find(word) != std::string_view::npos;
    const std::size_t distance =
        std::min<std::size_t>(edit_distance(word, choice.name), is_part ? 2 : least);
    if (distance >= least) continue;
    least = distance;
    best = fmt::format("; did you mean '{}{}'?", prefix, choice.name);
  }
  return best;
}

Arguments::Arguments(const Subcommand& command, const std::vector<std::string>& words)
    : command_(command), words_(words) {
  const auto asks_for_help = [](const std::string& word) {
    return word == "--help" || word == "-h";
  };
  wants_help_ = std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help);
  if (wants_help_) return;
  try {
    parse();
  } catch (const po::unknown_option& error) {
    std::vector<Choice> names{{"help", ""}};
    for (const Option& option : command.options) names.push_back({option.name, ""});
    const std::string given = error.get_option_name();
    const std::string name = given.substr(2, given.find('=') - 2);
    const std::string hint = suggestion(name, names, "--");
    throw InputError("{} has no option --{}{}", command.name, name,
                     hint.empty() ? fmt::format("; see tempter {} --help", command.name) : hint);
  } catch (const po::error& error) {
    throw InputError("{}", error.what());
  }
  check_operand_count();
}

void Arguments::parse() {
  po::options_description known;
  for (const Option& option : command_.options) {
    const std::string name(option.name);
    known.add_options()(name.c_str(), new po::untyped_value(option.value.empty()));
  }
  // No short options, so that a rule may begin with a minus. No abbreviations either: a new option
  // would break the scripts that use them.
  namespace style = po::command_line_style;
  const po::parsed_options parsed =
      po::command_line_parser(words_)
          .options(known)
          .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
          .run();
  for (const po::option& word : parsed.options) {
    const std::string value = word.value.empty() ? "" : word.value[0];
    if (word.position_key >= 0) {
      operands_.push_back(value);
    } else if (!word.value.empty() &&
               (value.empty() || (value.starts_with("--") && word.original_tokens.size() > 1))) {
      throw InputError("--{} needs a value", word.string_key);
    } else if (given_.contains(word.string_key) &&
               !std::ranges::find(command_.options, word.string_key, &Option::name)->repeats) {
      throw InputError("--{} is given twice", word.string_key);
    } else {
      given_[word.string_key].push_back(value);
    }
  }
}

void Arguments::add_missing(const Values& defaults) {
  for (const auto& [name, values] : defaults) {
    if (std::ranges::count(command_.options, name, &Option::name) > 0 &&
        given_.emplace(name, values).second)
      untyped_.insert(name);
  }
}

void Arguments::check_operand_count() const {
  const std::string_view shape = command_.operands;
  if (operands_.empty() && !shape.empty() && !shape.starts_with('[')) {
    throw InputError("{} needs {}, as in: tempter {}", command_.name, shape, command_.examples[0]);
  }
  const std::size_t most = shape.empty() ? 0 : 1;
  if (operands_.size() > most && !has_text(shape, "...")) {
    throw InputError("'{}' is one word too many; usage: tempter {} {}", operands_[most],
                     command_.name, shape.empty() ? "[OPTIONS]" : shape);
  }
  if (!has_text(shape, "RULE") && std::ranges::count(operands_, "") > 0)
    throw InputError("an empty word is no {}", shape);
}

std::string Arguments::text(const Option& option) const {
  if (const auto found = given_.find(option.name); found != given_.end())
    return found->second.back();
  const auto own = std::ranges::find(command_.options, option.name, &Option::name);
  return std::string(own != command_.options.end() ? own->fallback : option.fallback);
}

std::vector<std::string> Arguments::all(const Option& option) const {
  const auto found = given_.find(option.name);
  return found != given_.end() ? found->second : std::vector<std::string>();
}

std::uint64_t Arguments::number(const Option& option, std::uint64_t least,
                                std::uint64_t most) const {
  if (text(option).empty())
    throw InputError("{} needs --{} {}", command_.name, option.name, option.value);
  const auto value = whole_number<std::uint64_t>(text(option));
  if (value && *value >= least && *value <= most) return *value;
  throw InputError("--{} takes a whole number from {} to {}, not '{}'", option.name, least,
                   with_commas(most), text(option));
}

double Arguments::seconds(const Option& option, double most) const {
  const auto value = whole_number<double>(text(option));
  if (value && *value > 0 && *value <= most) return *value;
  throw InputError("--{} takes a number of seconds above 0 and up to {:.0f}, not '{}'", option.name,
                   most, text(option));
}

std::size_t Arguments::choice(const Option& option) const {
  const std::vector<Choice> choices = option.choices();
  const auto found = std::ranges::find(choices, text(option), &Choice::name);
  if (found != choices.end()) return found - choices.begin();
  std::vector<std::string_view> names(choices.size());
  std::ranges::transform(choices, names.begin(), &Choice::name);
  const std::string hint = suggestion(text(option), choices);
  throw InputError("--{} does not know '{}'{}", option.name, text(option),
                   hint.empty() ? fmt::format("; it takes {}", fmt::join(names, ", ")) : hint);
}

void Arguments::forbid(std::initializer_list<Option> options, std::string_view when) const {
  for (const Option& option : options) {
    if (has(option) && !untyped_.contains(option.name))
      throw InputError("--{} cannot be used {}", option.name, when);
  }
}

std::string Arguments::command_line() const {
  std::string line = fmt::format("tempter {}", command_.name);
  for (const std::string& word : words_) line += " " + shell_word(word);
  return line;
}

std::string Arguments::repeat(std::initializer_list<Option> options) const {
  std::string words;
  for (const Option& option : options) {
    for (const std::string& value : all(option))
      words += fmt::format(
          " --{}{}", option.name,
          option.value.empty() ? "" : (value.starts_with("--") ? "=" : " ") + shell_word(value));
  }
  return words;
}

}  // namespace tempter
