#include "cli/options/shared.h"

#include <unistd.h>

#include <boost/program_options/parsers.hpp>
#include <charconv>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "base/sandbox/sandbox.h"

namespace tempter::option {

std::vector<Choice> fault_choices() {
  std::vector<Choice> choices;
  for (const Fault& fault : fault_catalogue()) choices.push_back({fault.name, ""});
  return choices;
}

std::vector<Choice> solver_choices() {
  std::vector<Choice> choices;
  choices.reserve(kSolvers.size());
  for (const SolverEntry& solver : kSolvers) choices.push_back({solver.name, solver.description});
  return choices;
}

std::vector<Choice> language_choices() {
  static const std::vector<Choice> choices = [] {
    std::vector<Choice> all;
    for (const SourceKind* kind : languages().all) {
      if (kind->is_source) all.push_back({lasting_text(lower_case(kind->name)), kind->name});
    }
    return all;
  }();
  return choices;
}

int jobs(const Arguments& arguments) {
  return arguments.has(kJobs) ? arguments.small_number(kJobs, 1, limits::kMaxJobs)
                              : available_cores();
}

std::uint64_t seed(const Arguments& arguments) { return arguments.number(kSeed, 0, UINT64_MAX); }

int max_side(const Arguments& arguments) {
  return arguments.small_number(kMaxSide, limits::kMinLegalSide, limits::kMaxSide);
}

double time(const Arguments& arguments) {
  return arguments.text(kTime).empty() ? 0 : arguments.seconds(kTime, limits::kMaxRunSeconds);
}

Shard shard(const Arguments& arguments) {
  const std::string text = arguments.text(kShard);
  Shard shard{0, 0};
  const char* const end = text.data() + text.size();
  const char* const slash = std::from_chars(text.data(), end, shard.number).ptr;
  if (*slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end ||
      shard.number < 1 || shard.number > shard.count || shard.count > limits::kMaxShards) {
    throw InputError("--shard takes I/N with 1 <= I <= N <= {}, not '{}'", limits::kMaxShards,
                     text);
  }
  return shard;
}

const Fault* fault(const Arguments& arguments) {
  return arguments.has(kInject) ? &fault_catalogue()[arguments.choice(kInject)] : nullptr;
}

const SolverEntry* solver(const Arguments& arguments) {
  return arguments.has(kSolver) ? &kSolvers[arguments.choice(kSolver)] : nullptr;
}

IntakeOptions intake(const Arguments& arguments) {
  IntakeOptions options;
  for (const std::string& folder : arguments.all(kInclude))
    options.shared_folders.emplace_back(folder);
  if (!arguments.has(kLanguage)) return options;
  options.language = language_named(arguments.text(kLanguage));
  if (options.language == nullptr || !options.language->is_source)
    options.language = language_named(language_choices()[arguments.choice(kLanguage)].name);
  return options;
}

std::vector<std::string> words_of(const Option& option, const std::string& text) {
  try {
    return boost::program_options::split_unix(text);
  } catch (const std::runtime_error& error) {
    throw InputError("--{} {}: {}", option.name, text, error.what());
  }
}

JudgeOptions judge(const Arguments& arguments) {
  JudgeOptions options{
      .time_limit = arguments.seconds(kTimeLimit, limits::kMaxTimeLimitSeconds),
      .memory_limit_mb = arguments.small_number(kMemoryLimit, 1, limits::kMaxMemoryLimitMb),
      .sandbox = !arguments.has(kNoSandbox),
      .compiler_flags = words_of(kCxxFlags, arguments.text(kCxxFlags)),
      .file_io = arguments.text(kFileIo)};
  if (has_text(options.file_io, "/"))
    throw InputError("--file-io takes a name such as sum, and no path");
  for (const std::string& folder : arguments.all(kInclude)) {
    if (!fs::is_directory(folder)) throw InputError("--include {}: is no folder", folder);
    allow_reading(options.include_folders.emplace_back(fs::canonical(folder)), false);
  }
  return options;
}

std::string judge_flags(const Arguments& arguments) {
  return arguments.repeat(
      {kLanguage, kInclude, kCxxFlags, kFileIo, kEncoding, kTimeLimit, kMemoryLimit, kNoSandbox});
}

std::string reproduction(const Arguments& arguments, std::uint64_t seed) {
  std::string line = arguments.command_line();
  // Straight after the command's name, which is ahead of any "--".
  const std::size_t after_name = std::min(line.find(' ', line.find(' ') + 1), line.size());
  if (!arguments.has(kSeed)) line.insert(after_name, fmt::format(" --seed {}", seed));
  return fmt::format("Seed {}: {}\n", seed, line);
}

}  // namespace tempter::option
