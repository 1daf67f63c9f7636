// The account of a check: what was to be run, and what was. An AC rests on it, so whatever is left
// out anywhere must be entered here.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tempter {

/// Why a part of a check was not done in full.
enum class Shortfall : std::uint8_t {
  None,
  /// The program was too slow for the time that the part has.
  ProgramTooSlow,
  /// The program's language takes too long to start for so many runs.
  SlowToStart,
  /// No reference could answer in time. The inputs were run, and only the limits were held.
  ReferenceTooSlow,
  /// Legal inputs that are larger than Tempter makes or reads.
  TooLarge,
  /// A grammar, generator, validator, checker or build did not serve. `detail` says how.
  ToolFailed,
  /// The user switched the part off.
  SwitchedOff,
  /// No reference was named. The inputs were run, and only the limits were held.
  NoReference,
  /// An extra part, which could show nothing that the proof leaves open.
  Proved,
};

struct AccountEntry {
  /// A plural noun, such as "small mazes".
  std::string part;
  /// In cases. Both are 0 for a part that was left out before its size was known.
  std::uint64_t planned = 0;
  std::uint64_t run = 0;
  Shortfall shortfall = Shortfall::None;
  /// A clause, such as the name of the slow reference, the size of the cap, or a tool's error.
  std::string detail;
  /// False if the outputs were not held against answers.
  bool compares_answers = true;
  /// A check that leaves out only such parts is still complete.
  bool is_extra = false;

  bool is_missed() const { return shortfall != Shortfall::None && !is_extra; }
};

using Account = std::vector<AccountEntry>;

/// The part that looks for undefined behaviour.
inline constexpr const char* kSanitizedCases = "cases with sanitizers";

}  // namespace tempter
