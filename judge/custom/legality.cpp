#include "judge/custom/legality.h"

#include <algorithm>

#include "base/errors.h"
#include "base/scan.h"

namespace tempter::custom {
namespace {

constexpr double kSecondsForAValidator = 10;
constexpr int kLegalStatus = 42;

}  // namespace

Legality::Legality(const Description& problem, const JudgeOptions& options, FactBook& facts) {
  for (const fs::path& file : problem.grammars) {
    std::string source = read_file(file, limits::kMaxSourceMb);
    for (const auto& [name, value] : problem.constants)
      replace_all(source, "{{" + name + "}}", value);
    grammars_.push_back(std::make_unique<grammar::Grammar>(source, file.string()));
  }
  for (const fs::path& path : problem.validators) {
    validators_.push_back({std::make_unique<Tool>(path, problem, options), false, {}});
  }
  for (const fs::path& path : problem.package_validators) {
    try {
      const auto own = problem.validator_arguments.find(path);
      validators_.push_back({std::make_unique<Tool>(path, problem, options), true, {}});
      if (own != problem.validator_arguments.end()) validators_.back().arguments = own->second;
    } catch (const InputError& error) {
      is_complete_ = false;
      facts.update([&](ProblemFacts& all) { all.unused_programs[path.string()] = error.what(); });
    }
  }
}

bool Legality::starts_slowly() const {
  return std::ranges::any_of(validators_,
                             [](const Validator& each) { return each.tool->starts_slowly(); });
}

std::optional<Refusal> Legality::refusal_of(std::string_view input, bool is_from_grammar) const {
  for (const auto& each : std::span(grammars_).subspan(is_from_grammar ? 1 : 0)) {
    if (auto violation = each->violation_in(input)) return Refusal{each->file_name(), *violation};
  }
  for (const auto& [tool, is_from_package, arguments] : validators_) {
    RunResult run = tool->run_quickly(arguments, input, kSecondsForAValidator, kLegalStatus);
    const bool passes = run.ending == Ending::Exited &&
                        (run.code == kLegalStatus || (run.code == 0 && !is_from_package));
    if (!passes) return Refusal{tool->name(), std::move(run)};
  }
  return std::nullopt;
}

}  // namespace tempter::custom
