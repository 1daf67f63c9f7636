// Why a failure needs more than one case. Each kind is given only once runs have shown it.
#pragma once

#include "judge/search/tester.h"

namespace tempter {

enum class SequenceKind : std::uint8_t {
  TimingFile,
  /// The same file without its first case passes.
  LongFile,
  // In the rest, each case passes alone.
  AnswersMissing,
  FirstAnswerChanges,
  Stall,
  LeftOver,
};

/// Nothing for a single case, or if the runs show none of these.
std::optional<SequenceKind> sequence_kind(const Tester& tester, const Failure& failure);

}  // namespace tempter
