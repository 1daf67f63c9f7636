#include "cli/options/config_file.h"

#include <boost/program_options.hpp>
#include <sstream>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "judge/custom/description.h"

namespace tempter {
namespace {

/// Nothing for a comment or an empty line. A line may also be written as on the command line.
std::optional<std::pair<std::string, std::string>> setting_in(std::string_view written) {
  std::string line(trimmed(written));
  if (line.starts_with("--")) line.erase(0, 2);
  const std::size_t gap = std::min(line.find_first_of(" \t="), line.size());
  if (!line.empty() && !trimmed(std::string_view(line).substr(gap)).starts_with('='))
    line.insert(gap, "=");
  std::istringstream stream(line);
  const auto parsed = boost::program_options::parse_config_file(stream, {}, true).options;
  if (parsed.empty()) return std::nullopt;
  return std::pair(lower_case(parsed[0].string_key), parsed[0].value.at(0));
}

const Option& option_named(const std::string& name, std::span<const Subcommand> commands,
                           const std::string& place) {
  std::vector<Choice> names;
  for (const Subcommand& command : commands) {
    for (const Option& option : command.options) {
      if (option.name == name && name != "config") return option;
      names.push_back({option.name, ""});
    }
  }
  throw InputError("{}: there is no option {}{}", place, abbreviated(name, 40),
                   suggestion(name, names));
}

}  // namespace

Arguments::Values settings_in(const fs::path& file, std::span<const Subcommand> commands) {
  Arguments::Values values;
  const std::string text = custom::with_plain_line_ends(read_file(file, limits::kMaxSourceMb));
  int number = 0;
  for (const std::string_view line : split(text, "\n")) {
    const std::string place = fmt::format("{}:{}", file.string(), ++number);
    try {
      auto [name, value] = setting_in(line).value_or(std::pair("", ""));
      if (name.empty()) continue;
      const Option& option = option_named(name, commands, place);
      if (value.empty() && !option.value.empty())
        throw InputError("{}: {} needs a value", place, name);
      if (values.contains(name) && !option.repeats)
        throw InputError("{}: {} is given twice", place, name);
      if (option.value == "FILE" || option.value == "DIR")
        value = (file.parent_path() / value).lexically_normal().string();
      boost::any is_on = true;
      if (option.value.empty())
        boost::program_options::validate(is_on = {}, {value}, static_cast<bool*>(nullptr), 0);
      if (boost::any_cast<bool>(is_on)) values[name].push_back(option.value.empty() ? "" : value);
    } catch (const boost::program_options::error&) {
      throw InputError("{}: expected a line such as 'time-limit = 2' or 'strict = true'", place);
    }
  }
  return values;
}

}  // namespace tempter
