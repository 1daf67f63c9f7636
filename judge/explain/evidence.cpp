#include "judge/explain/evidence.h"

#include <algorithm>

#include "base/sorting.h"

namespace tempter {
namespace {

/// A repair is shown as a diff anyway, so it gives way to evidence that says why its line is wrong.
void drop_explained_repair(std::vector<Evidence>& evidence) {
  const auto repair = std::ranges::find_if(evidence, [](const Evidence& each) {
    return each.strength == Strength::Repaired || each.strength == Strength::DoubtfulRepair;
  });
  if (repair == evidence.end()) return;
  const auto traced = std::ranges::find(evidence, Strength::Traced, &Evidence::strength);
  const bool is_traced =
      traced != evidence.end() && repair->lines == std::vector{traced->lines.at(0)};
  if (is_traced && repair->strength == Strength::Repaired) traced->lines.resize(1);
  const bool has_same_variable =
      traced != evidence.end() && repair->values.contains("variable") &&
      repair->values["variable"] == traced->values.value("variable", Json());
  if (is_traced || has_same_variable || evidence[0].strength == Strength::Confirmed)
    evidence.erase(repair);
}

}  // namespace

RankedEvidence ranked(std::vector<Evidence> evidence) {
  sort_stably(evidence, [](const Evidence& each) { return -static_cast<int>(each.strength); });
  drop_explained_repair(evidence);
  RankedEvidence result;
  for (Evidence& each : evidence) {
    if (!result.cause && each.strength >= Strength::Symptom) {
      result.cause = std::move(each);
      continue;
    }
    if (result.cause &&
        (each.strength == Strength::Contributes || each.strength == Strength::OtherFault)) {
      if (std::ranges::count(result.cause->lines, each.lines.at(0)) > 0) continue;
      if (each.strength == Strength::Contributes) result.cause->lines.push_back(each.lines[0]);
    }
    result.observations.push_back(std::move(each));
  }
  return result;
}

int carried_back(int line, const std::vector<int>& original_lines) {
  return line > 0 && line < std::ssize(original_lines)
             ? original_lines[static_cast<std::size_t>(line)]
             : 0;
}

void carry_back(Evidence& evidence, const std::vector<int>& original_lines) {
  for (int& line : evidence.lines) line = carried_back(line, original_lines);
  for (const auto& [name, value] : evidence.values.items()) {
    if (!name.ends_with("line") && !name.ends_with("lines")) continue;
    // A number is a range of one.
    for (Json& line : value) line = carried_back(line, original_lines);
  }
  for (Evidence& part : evidence.parts) carry_back(part, original_lines);
}

}  // namespace tempter
