#include "judge/custom/facts.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "judge/custom/grammar/value_writer.h"

namespace tempter::custom {

Account omissions_in(const ProblemFacts& facts) {
  Account account;
  const auto add = [&](std::string part, std::uint64_t count, Shortfall why,
                       std::string detail) -> AccountEntry& {
    return account.emplace_back(AccountEntry{std::move(part), count, 0, why, std::move(detail)});
  };
  using enum Shortfall;
  if (!facts.validator_trouble.empty()) add("new inputs", 0, ToolFailed, facts.validator_trouble);
  if (facts.are_answers_hints)
    add("new inputs", 0, ToolFailed, "the checker needs an answer file that no solution prints");
  if (facts.refused_sample)
    add("new inputs", 0, ToolFailed, "the validators refuse the given tests");
  if (facts.few_generated_inputs) {
    add("further generated inputs", 0, ToolFailed,
        fmt::format("{} makes only {}", facts.generator,
                    counted(*facts.few_generated_inputs, "different input")));
  }
  if (is_hard_to_write(facts)) {
    // Where most attempts succeed, the inputs that failed have been made up for.
    add("some inputs of the grammar", 0, ToolFailed, facts.grammar + " is hard to write from")
        .is_extra = 2 * facts.failed_attempts < facts.attempts;
  }
  if (facts.written_inputs > 0 && facts.refused_written == facts.written_inputs)
    add("new inputs", 0, ToolFailed, "the validators refuse every one that was written");
  if (facts.was_length_capped) {
    add("the longest inputs that the grammar allows", 0, TooLarge,
        fmt::format("Tempter writes up to {} MB", grammar::kLongestInputBytes >> 20));
  }
  if (facts.uncheckable_inputs > 0)
    add("new inputs", facts.uncheckable_inputs, ToolFailed,
        "the checker fails with the reference's own answer");
  if (facts.unfair_inputs > 0)
    add("new inputs", facts.unfair_inputs, ReferenceTooSlow,
        "an accepted solution is near the limits there")
        .is_extra = true;
  for (const auto& [stage, count] : facts.unmade_inputs)
    add("more " + stage, count, ReferenceTooSlow, "").is_extra = true;
  return account;
}

}  // namespace tempter::custom
