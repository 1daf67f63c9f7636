// Why a program fails, as facts. Each was seen in a run, or confirmed by a run of a changed copy.
// cli/report/words/wordings.cpp has the words for each kind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/store/json_file.h"

namespace tempter {

/// How well the evidence shows where the fault is, from the weakest up.
enum class Strength : std::uint8_t {
  /// It is true, and names no fault.
  Remark,
  /// A fault that the failing input does not show.
  OtherFault,
  /// Its lines are where the fault shows, such as a crash.
  Symptom,
  /// A change there mends the answers, and cannot be offered.
  WithheldRepair,
  /// Its line is at fault on the failing input, but perhaps only through a value that it is given.
  Contributes,
  /// A verified repair that may only make up for a slip elsewhere.
  DoubtfulRepair,
  /// The program's own run goes wrong at its line.
  Traced,
  Repaired,
  /// A copy without just this fault is rid of the failure.
  Confirmed,
};

struct Evidence {
  /// In lower case with hyphens. What follows a slash only chooses the words.
  std::string kind;
  /// In the user's file, likeliest first.
  std::vector<int> lines;
  Strength strength = Strength::Remark;
  /// The name of a value that is a line, or several, ends in "line" or "lines".
  Json values = Json::object();
  /// Such as the edits of a repair.
  std::vector<Evidence> parts;
};

struct RankedEvidence {
  std::optional<Evidence> cause;
  /// What else was seen. Its lines are not claimed to be at fault.
  std::vector<Evidence> observations;
};

RankedEvidence ranked(std::vector<Evidence> evidence);

/// For evidence on a changed copy. `original_lines` has the user's line for each of the copy's.
void carry_back(Evidence& evidence, const std::vector<int>& original_lines);
int carried_back(int line, const std::vector<int>& original_lines);

}  // namespace tempter
