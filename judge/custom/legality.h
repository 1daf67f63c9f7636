// Which inputs are legal: those that every grammar and every validator passes.
#pragma once

#include "judge/custom/facts.h"
#include "judge/custom/grammar/grammar.h"
#include "judge/custom/tool.h"

namespace tempter::custom {

class Legality {
 public:
  /// Throws InputError, except for a package's validator that cannot be built.
  Legality(const Description& problem, const JudgeOptions& options, FactBook& facts);

  /// False if there is nothing to ask, or a validator is missing.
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
    bool is_from_package;
    std::vector<std::string> arguments;
  };

  std::vector<std::unique_ptr<grammar::Grammar>> grammars_;
  std::vector<Validator> validators_;
  bool is_complete_ = true;
};

}  // namespace tempter::custom
