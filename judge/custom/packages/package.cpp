
#include <algorithm>
#include <cmath>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/places.h"
#include "base/scan.h"
#include "judge/custom/description.h"
#include "judge/custom/packages/polygon.h"
#include "judge/custom/packages/settings.h"
#include "judge/custom/packages/test_names.h"
#include "judge/custom/tool.h"

namespace tempter::custom {
namespace {

/// What both formats tell a judge to use when a package names no limit.
constexpr int kPackageMemoryMb = 2048;
constexpr double kLegacyTimeMultiplier = 5;

double amount_in(std::string_view text, double least, double most, const std::string& place) {
  const std::string word(trimmed(text));
  char* end = nullptr;
  const double amount = std::strtod(word.c_str(), &end);
  if (word.empty() || *end != 0 || std::isnan(amount) || amount < least || amount > most) {
    throw InputError("{}: expected a number from {:g} to {:g}, but found '{}'", place, least, most,
                     abbreviated(word, 30));
  }
  return amount;
}

double seconds_in(std::string_view text, const std::string& place) {
  return amount_in(text, 0.001, 3600, place);
}

void add_output_flags(OutputRules& rules, const Settings& settings, const YAML::Node& node,
                      bool has_checker) {
  // The legacy format may name the validator too.
  const std::vector<std::string> flags =
      settings.words(node.IsMap() ? Settings::child(node, "flags") : node);
  rules.checker_arguments.insert(rules.checker_arguments.end(), flags.begin(), flags.end());
  for (std::size_t at = 0; at < flags.size() && !has_checker; ++at) {
    const std::string& flag = flags[at];
    const bool is_both = flag == "float_tolerance";
    if (flag == "case_sensitive") {
      rules.is_case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      rules.is_space_sensitive = true;
    } else if (is_both || flag == "float_absolute_tolerance" ||
               flag == "float_relative_tolerance") {
      const double tolerance =
          amount_in(++at < flags.size() ? flags[at] : "", 0, 1e9, settings.place_of(node));
      if (is_both || has_text(flag, "absolute")) rules.absolute_tolerance = tolerance;
      if (is_both || has_text(flag, "relative")) rules.relative_tolerance = tolerance;
      require_sensible_tolerance(rules, settings.place_of(node));
    } else {
      settings.fail(node, fmt::format("the default output validator has no flag '{}'", flag));
    }
  }
}

/// The files and folders directly in `folder`, sorted, without the hidden ones.
std::vector<fs::path> entries_in(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

/// Not a note, a header or a backup copy.
bool is_program_of_a_package(const fs::path& path) {
  constexpr std::string_view kOtherLanguages =
      ".cs .hs .js .kt .lisp .ml .php .pl .py2 .rb .scala .sh .viva";
  const std::string extension = extension_of(path);
  const auto is_it = [](const fs::path& file) { return is_program_of_a_package(file); };
  if (fs::is_directory(path)) return std::ranges::any_of(entries_in(path), is_it);
  if (extension.empty()) return !path.string().ends_with('~') && language_of(path) != nullptr;
  return language_with_extension(extension) != nullptr ||
         std::ranges::count(split(kOtherLanguages, " "), extension) > 0;
}

/// `arguments` are for all validators, or a map: from their names, or with `name` and `flags`.
YAML::Node arguments_of_validator(const fs::path& validator, const YAML::Node& arguments) {
  if (!arguments.IsMap()) return arguments;
  for (const fs::path& name : {validator.filename(), validator.stem()}) {
    if (Settings::child(arguments, "name").Scalar() == name.string())
      return Settings::child(arguments, "flags");
    if (const YAML::Node own = Settings::child(arguments, name.string()); !own.IsNull()) return own;
  }
  return {};
}

class PackageReader {
 public:
  explicit PackageReader(const fs::path& folder)
      : folder_(folder), settings_(folder / "problem.yaml") {}

  Description read() {
    const bool is_package = fs::exists(folder_ / "problem.yaml") ||
                            fs::is_directory(folder_ / "data/sample") ||
                            fs::is_directory(folder_ / "data/secret");
    if (!is_package) {
      add_tests(folder_);
      return std::move(found_);
    }
    found_.package = real_place(folder_);
    found_.describes_tests_in_yaml = !is_legacy();
    refuse_other_kinds();
    read_constants();
    read_limits();
    read_time_multiplier();
    find_programs();
    found_.rules.is_case_sensitive = false;
    add_output_flags(found_.rules, settings_, settings_.at("validator_flags"), has_checker());
    add_tests(folder_ / "data/sample");
    const std::size_t samples = found_.tests.size();
    add_tests(folder_ / "data/secret");
    // A new input belongs to the last group, which as a rule has the widest limits.
    const fs::path group = found_.tests.size() > samples ? found_.tests.back().input.parent_path()
                                                         : folder_ / "data/secret";
    found_.rules = rules_for(group / "testdata.yaml");
    read_validator_arguments(group / "testdata.yaml");
    return std::move(found_);
  }

 private:
  bool has_checker() const { return !found_.checker.empty(); }

  bool is_legacy() const {
    const YAML::Node version = settings_.at("problem_format_version");
    return version.IsNull() || version.Scalar().starts_with("legacy");
  }

  void read_constants() {
    for (const auto& constant : settings_.at("constants")) {
      const auto define = [&](const std::string& variant, const YAML::Node& value) {
        found_.constants["{{" + constant.first.Scalar() + "." + variant + "}}"] = value.Scalar();
        if (variant == "value")
          found_.constants["{{" + constant.first.Scalar() + "}}"] = value.Scalar();
      };
      if (!constant.second.IsMap()) define("value", constant.second);
      for (const auto& variant : constant.second) {
        if (constant.second.IsMap()) define(variant.first.Scalar(), variant.second);
      }
    }
  }

  void refuse_other_kinds() const {
    for (const char* key : {"type", "validation"}) {
      for (const std::string& word : settings_.words(settings_.at(key))) {
        if (word == "pass-fail" || word == "default" || word == "custom") continue;
        settings_.fail(settings_.at(key),
                       fmt::format("this problem is {}, and Tempter judges only pass-fail problems "
                                   "that read one input and write one output",
                                   word.starts_with("scor") ? "scored" : abbreviated(word, 30)));
      }
    }
    if (!entries_in(folder_ / "include").empty()) {
      throw InputError("{}: holds files to build with each submission, which Tempter does not do",
                       (folder_ / "include").string());
    }
  }

  /// Without them, a correct program would fail the test.
  void refuse_more_than_an_input(const fs::path& input) const {
    constexpr std::string_view kReason = "and Tempter gives it only its standard input";
    if (const fs::path files = fs::path(input).replace_extension(".files"); fs::exists(files)) {
      throw InputError("{}: holds files for the submission, {}", files.string(), kReason);
    }
    use_nearest(fs::path(input).replace_extension(".yaml"), {"args"},
                [&](const Settings& settings, const YAML::Node& arguments) {
                  if (settings.words(arguments).empty()) return;
                  settings.fail(arguments,
                                fmt::format("these are arguments for the submission, {}", kReason));
                });
  }

  void read_limits() {
    const YAML::Node memory = settings_.at("limits", "memory");
    found_.memory_limit_mb =
        memory.IsNull()
            ? kPackageMemoryMb
            : static_cast<int>(amount_in(memory.Scalar(), 1, 65'536, settings_.place_of(memory)));
    const fs::path own_file = folder_ / ".timelimit";
    const fs::path domjudge = folder_ / "domjudge-problem.ini";
    if (const YAML::Node time = settings_.at("limits", "time_limit"); !time.IsNull()) {
      found_.time_limit = seconds_in(time.Scalar(), settings_.place_of(time));
    } else if (fs::exists(own_file)) {
      found_.time_limit = seconds_in(with_plain_line_ends(read_file(own_file)), own_file.string());
    } else if (fs::exists(domjudge)) {
      std::string lines = with_plain_line_ends(read_file(domjudge));
      std::erase_if(lines, [](char each) { return each == '"' || each == '\'' || each == ' '; });
      for (const std::string_view line : split(lines, "\n")) {
        if (!line.starts_with("timelimit=")) continue;
        found_.time_limit = seconds_in(after(line, "="), domjudge.string());
      }
    }
  }

  void read_time_multiplier() {
    if (const YAML::Node step = settings_.at("limits", "time_resolution"); !step.IsNull())
      found_.time_resolution = seconds_in(step.Scalar(), settings_.place_of(step));
    const YAML::Node stated =
        is_legacy()
            ? settings_.at("limits", "time_multiplier")
            : Settings::child(settings_.at("limits", "time_multipliers"), "ac_to_time_limit");
    if (!stated.IsNull()) {
      found_.time_multiplier = amount_in(stated.Scalar(), 1, 1000, settings_.place_of(stated));
    } else if (is_legacy()) {
      found_.time_multiplier = kLegacyTimeMultiplier;
    }
  }

  void find_programs() {
    found_.accepted = entries_in(folder_ / "submissions/accepted");
    std::erase_if(found_.accepted, std::not_fn(is_program_of_a_package));
    for (const fs::path& group : entries_in(folder_ / "submissions")) {
      if (group.filename() != "accepted")
        std::ranges::copy_if(entries_in(group), std::back_inserter(found_.rejected),
                             is_program_of_a_package);
    }
    for (const char* name : {"input_validators", "input_format_validators"}) {
      for (const fs::path& path : entries_in(folder_ / name)) {
        if (extension_of(path) == ".ctd") {
          found_.grammars.push_back(path);
        } else if (is_program_of_a_package(path)) {
          (can_run_as_tool(path) ? found_.package_validators : found_.foreign_validators)
              .push_back(path);
        }
      }
    }
    const YAML::Node validation = settings_.at("validation");
    if (fs::is_directory(folder_ / "output_validator")) {
      found_.checker = folder_ / "output_validator";
      return;
    }
    std::vector<fs::path> checkers = entries_in(folder_ / "output_validators");
    std::erase_if(checkers, std::not_fn(is_program_of_a_package));
    // The drafts of the newer format have this folder, and no key for it.
    if (is_legacy() ? has_text(validation.Scalar(), "custom") : !checkers.empty()) {
      if (checkers.size() != 1) {
        throw InputError("{}: holds {}, and Tempter needs one",
                         (folder_ / "output_validators").string(),
                         counted(checkers.size(), "program"));
      }
      found_.checker = checkers[0];
    }
  }

  /// The value of the first of `keys` in the file nearest to `own_settings`, looking upwards.
  template <class Use>
  void use_nearest(const fs::path& own_settings, std::initializer_list<const char*> keys,
                   const Use& use) const {
    std::vector<fs::path> files{own_settings};
    for (fs::path group = own_settings.parent_path();
         group.string().size() > (folder_ / "").string().size(); group = group.parent_path()) {
      files.insert(files.end(), {group / "test_group.yaml", group / "testdata.yaml"});
    }
    for (const fs::path& file : files) {
      const Settings settings(file, found_.constants);
      for (const char* key : keys) {
        if (settings.at(key).IsNull()) continue;
        use(settings, settings.at(key));
        return;
      }
    }
  }

  OutputRules rules_for(const fs::path& own_settings) const {
    OutputRules rules = found_.rules;
    use_nearest(own_settings, {"output_validator_args", "output_validator_flags"},
                [&](const Settings& settings, const YAML::Node& flags) {
                  add_output_flags(rules, settings, flags, has_checker());
                });
    return rules;
  }

  void read_validator_arguments(const fs::path& group_settings) {
    use_nearest(group_settings, {"input_validator_args", "input_validator_flags"},
                [&](const Settings& settings, const YAML::Node& arguments) {
                  for (const fs::path& path : found_.package_validators) {
                    found_.validator_arguments[path] =
                        settings.words(arguments_of_validator(path, arguments));
                  }
                });
  }

  /// Links are followed.
  void list_files(const fs::path& folder, std::vector<fs::path>& files) {
    if (!fs::is_directory(folder) || !entered_.insert(fs::canonical(folder)).second) return;
    for (const fs::path& file : entries_in(folder)) {
      if (fs::is_symlink(file) && !fs::exists(file))
        throw InputError("{}: is a link that leads nowhere", file.string());
      if (fs::is_directory(file)) {
        list_files(file, files);
      } else {
        files.push_back(file);
      }
    }
  }

  void add_tests(const fs::path& folder) {
    std::vector<fs::path> files;
    list_files(folder, files);
    for (const auto& [input, answer] : tests_among(files)) {
      if (!found_.package.empty() && extension_of(input) != ".in") continue;
      refuse_more_than_an_input(input);
      found_.tests.push_back(
          {input, answer, rules_for(fs::path(input).replace_extension(".yaml"))});
    }
  }

  fs::path folder_;
  Settings settings_;
  Description found_;
  std::set<fs::path> entered_;
};

}  // namespace

Description read_package(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) {
    throw InputError("{}: is no folder; --problem takes a package or a folder of tests",
                     folder.string());
  }
  if (fs::exists(folder / "problem.xml") && !fs::exists(folder / "problem.yaml"))
    return read_polygon_package(folder);
  Description found = PackageReader(folder).read();
  if (found.tests.empty() && found.accepted.empty() && found.grammars.empty() &&
      found.package_validators.empty()) {
    throw InputError(
        "{}: holds no test, validator or accepted solution. A test is an input such as 1.in, with "
        "its answer in 1.out",
        folder.string());
  }
  return found;
}

}  // namespace tempter::custom
