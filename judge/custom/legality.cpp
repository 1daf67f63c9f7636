#include "judge/custom/legality.h"

#include <algorithm>

#include "base/errors.h"
#include "base/scan.h"

namespace tempter::custom {
namespace {

constexpr double kSecondsForAValidator = 10;
constexpr int kLegalStatus = 42;

}  // namespace

Legality::Legality(const Description& problem, const JudgeOptions& options, FactBook& facts)
    : facts_(facts) {
  for (const fs::path& file : problem.grammars) {
    std::string source = read_file(file, limits::kMaxSourceMb);
    for (const auto& [name, value] : problem.constants) replace_all(source, name, value);
    grammars_.push_back(std::make_unique<grammar::Grammar>(source, file.string()));
  }
  for (const fs::path& path : problem.validators) {
    validators_.push_back({std::make_unique<Tool>(path, problem, options), false, {}});
  }
  for (const fs::path& path : problem.package_validators) {
    const auto own = problem.validator_arguments.find(path);
    validators_.push_back({std::make_unique<Tool>(path, problem, options), true, {}});
    if (own != problem.validator_arguments.end()) validators_.back().arguments = own->second;
  }
  for (const fs::path& path : problem.foreign_validators)
    give_up(fmt::format("Tempter cannot run the validator {}", path.string()));
}

void Legality::give_up(std::string reason) {
  is_complete_ = false;
  facts_.update([&](ProblemFacts& all) { all.validator_trouble = std::move(reason); });
}

void Legality::try_validators(const std::function<std::vector<std::string>()>& likely_legal) {
  constexpr std::size_t kMostTries = 12;
  if (validators_.empty()) return;
  if (!std::ranges::all_of(validators_, &Validator::says_42)) {
    const std::vector<std::string> inputs = likely_legal();
    for (Validator& validator : validators_) {
      for (std::size_t at = 0; at < std::min(inputs.size(), kMostTries) && !validator.says_42;
           ++at) {
        const RunResult run =
            validator.tool->run(validator.arguments, inputs[at], kSecondsForAValidator);
        validator.says_42 = run.ending == Ending::Exited && run.code == kLegalStatus;
      }
    }
  }
  if (!refusal_of(kNonsense))
    give_up(fmt::format("the validator {} accepts even nonsense", validators_[0].tool->name()));
}

bool Legality::starts_slowly() const {
  return std::ranges::any_of(validators_,
                             [](const Validator& each) { return each.tool->starts_slowly(); });
}

std::optional<Refusal> Legality::refusal_of(std::string_view input, bool is_from_grammar) const {
  for (const auto& each : std::span(grammars_).subspan(is_from_grammar ? 1 : 0)) {
    if (auto violation = each->violation_in(input)) return Refusal{each->file_name(), *violation};
  }
  for (const auto& [tool, says_42, arguments] : validators_) {
    RunResult run = tool->run_quickly(arguments, input, kSecondsForAValidator, kLegalStatus);
    const bool passes =
        run.ending == Ending::Exited && (run.code == kLegalStatus || (run.code == 0 && !says_42));
    if (!passes) return Refusal{tool->name(), std::move(run)};
  }
  return std::nullopt;
}

}  // namespace tempter::custom
