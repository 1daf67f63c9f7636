#include "cli/options/shared.h"

#include <unistd.h>

#include <charconv>

#include "base/errors.h"
#include "base/parallel.h"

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
  return {{"c", "C"},
          {"c++", "C++, also written cpp"},
          {"java", "Java"},
          {"python", "Python 3, also written py"},
          {"pascal", "Pascal"}};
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

JudgeOptions judge(const Arguments& arguments) {
  return {arguments.seconds(kTimeLimit, limits::kMaxTimeLimitSeconds),
          arguments.small_number(kMemoryLimit, 1, limits::kMaxMemoryLimitMb),
          !arguments.has(kNoSandbox)};
}

std::string judge_flags(const Arguments& arguments) {
  return arguments.repeat({kLanguage, kInclude, kEncoding, kTimeLimit, kMemoryLimit, kNoSandbox});
}

std::string reproduction(const Arguments& arguments, std::uint64_t seed) {
  std::string line = arguments.command_line();
  // Straight after the command's name, which is ahead of any "--".
  const std::size_t after_name = std::min(line.find(' ', line.find(' ') + 1), line.size());
  if (!arguments.has(kSeed)) line.insert(after_name, fmt::format(" --seed {}", seed));
  return fmt::format("Seed {}: {}\n", seed, line);
}

}  // namespace tempter::option
