// Which inputs are legal: those that every grammar and every validator passes.
#pragma once

#include "judge/custom/facts.h"
#include "judge/custom/grammar/grammar.h"
#include "judge/custom/tool.h"

namespace tempter::custom {

class Legality {
 public:
  /// Throws InputError.
  Legality(const Description& problem, const JudgeOptions& options, FactBook& facts);

  /// Finds out what each validator's exit status means, and that they refuse nonsense.
  /// `likely_legal` is called only if there is a need.
  void try_validators(const std::function<std::vector<std::string>()>& likely_legal);

  /// False if there is nothing to ask, or a validator is missing or broken.
  bool can_decide() const { return is_complete_ && !(grammars_.empty() && validators_.empty()); }
  bool starts_slowly() const;
  /// Null if there is none.
  const grammar::Grammar* grammar() const {
    return grammars_.empty() ? nullptr : grammars_[0].get();
  }

  /// `is_from_grammar` spares the first grammar from reading what it has read already.
  std::optional<Refusal> refusal_of(std::string_view input, bool is_from_grammar = false) const;

 private:
  struct Validator {
    std::unique_ptr<Tool> tool;
    /// If so, it does not say "legal" with 0.
    bool says_42;
    std::vector<std::string> arguments;
  };

  void give_up(std::string reason);

  std::vector<std::unique_ptr<grammar::Grammar>> grammars_;
  std::vector<Validator> validators_;
  FactBook& facts_;
  bool is_complete_ = true;
};

}  // namespace tempter::custom
