// A problem of the user's own, as the files and limits that define it. Nothing here is built yet.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace tempter::custom {

/// How outputs are compared.
struct OutputRules {
  bool is_case_sensitive = true;
  bool is_space_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  /// For the checker, if there is one.
  std::vector<std::string> checker_arguments;

  bool operator==(const OutputRules&) const = default;
};

struct GivenTest {
  fs::path input;
  /// Empty if a reference must give the answer.
  fs::path answer;
  OutputRules rules;
};

/// A program is a file, or a folder of its sources.
struct Description {
  /// The real place of the package. It is empty for any other problem.
  fs::path package;
  /// Samples first.
  std::vector<GivenTest> tests;
  std::vector<fs::path> references;
  /// A package's accepted solutions. Unlike `references`, they are meant to keep its limits, and
  /// some may be in languages that Tempter cannot run.
  std::vector<fs::path> accepted;
  /// The package's other solutions, which are meant to fail.
  std::vector<fs::path> rejected;
  /// The accepted solutions are on trial too, so only the named references say what is right.
  bool doubts_accepted = false;
  /// The first is written from. An input must pass them all.
  std::vector<fs::path> grammars;
  fs::path generator;
  /// Each is the generator's arguments, with {seed}. They take turns.
  std::vector<std::vector<std::string>> generator_arguments;
  /// The user's own, which exit with 0 or 42, and a package's, which exit with 42.
  std::vector<fs::path> validators;
  std::vector<fs::path> package_validators;
  /// A package's validators in languages that Tempter cannot run.
  std::vector<fs::path> foreign_validators;
  /// For each of a package's validators.
  std::map<fs::path, std::vector<std::string>> validator_arguments;
  fs::path checker;
  OutputRules rules;
  /// Without a reference, new inputs are still made, and only the limits hold on them.
  bool runs_without_answers = false;
  /// If it is set, the form of the tests is guessed where nothing else makes inputs. It says
  /// whether the programs at hand read an input to its end and no further.
  std::function<bool(const std::string&)> is_read_well;
  /// From "{{name}}" and "{{name.variant}}" to what stands for it in a package's programs.
  std::map<std::string, std::string> constants;

  std::optional<double> time_limit;
  /// Where no limit is stated, a judge sets one of this many times what its solutions need.
  double time_multiplier = 2;
  /// That is rounded up to a multiple of this.
  double time_resolution = 1;
  std::optional<int> memory_limit_mb;
  /// As in JudgeOptions.
  std::string file_io;
  fs::path include_folder;
  /// Its format describes a test in NAME.yaml, and not in NAME.desc.
  bool describes_tests_in_yaml = false;
};

/// An ICPC package in the legacy or the 2025-09 format, a Polygon package, or a folder of tests.
/// Throws InputError.
Description read_package(const fs::path& folder);

/// As a program reads or writes it: in UTF-8, with LF for CRLF, and without a byte order mark or a
/// closing Ctrl-Z.
std::string with_plain_line_ends(std::string text);

/// A relative error of 1 would let 0 pass for every answer. `place` begins the InputError.
void require_sensible_tolerance(const OutputRules& rules, const std::string& place);

}  // namespace tempter::custom
