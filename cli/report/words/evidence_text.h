// Evidence in words, by the table in wordings.cpp.
#pragma once

#include <span>

#include "cli/report/words/cause_text.h"
#include "judge/explain/repair/repair.h"

namespace tempter {

/// A row of the table. In its text, {name} stands for a value of the evidence, and {name:form} for
/// that value in one of the forms of evidence_text.cpp. {name?}, {!name?} and {name=word?} are
/// conditions. A row is said only if its conditions hold, and all its values are there.
struct Wording {
  enum class Use : std::uint8_t {
    /// The first that can be said follows the verdict.
    Headline,
    Sentence,
    /// A sentence that says how to mend the fault.
    Advice,
  };
  /// With blanks between them. A kind covers its variants, "/repair" that variant of any kind, and
  /// "*" all. The rows of a repair's kind are those of its edit, and do not cover the repair.
  std::string_view kinds;
  Use use;
  std::string_view text;
};

std::span<const Wording> wordings();

/// The sentences of its parts come first.
CauseText evidence_text(const Evidence& evidence);

/// That the repaired program passed, on how many cases, and whether that is a proof.
std::string repair_testing_text(const Repair& repair);

}  // namespace tempter
