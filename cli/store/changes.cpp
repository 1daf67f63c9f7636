#include "cli/store/changes.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace tempter {

std::vector<ProgramChange> take_in_changes(std::vector<LastSeen>& known,
                                           const std::vector<LastSeen>& now,
                                           const std::vector<std::string>& present,
                                           const std::vector<fs::path>& operands) {
  const auto lies_in_an_operand = [&](const LastSeen& program) {
    return std::ranges::any_of(operands, [&](const fs::path& operand) {
      return program.path.starts_with((operand / "").string());
    });
  };
  std::map<std::string, LastSeen> by_path;
  for (const LastSeen& program : known) by_path[program.path] = program;
  const bool was_checked_before =
      std::ranges::any_of(known, lies_in_an_operand) ||
      std::ranges::any_of(now, [&](const LastSeen& each) { return by_path.contains(each.path); });

  std::vector<ProgramChange> changes;
  for (const LastSeen& program : now) {
    const auto [place, is_new] = by_path.try_emplace(program.path, program);
    const LastSeen before = std::exchange(place->second, program);
    const bool is_edited = before.content != program.content;
    if (is_new && was_checked_before) {
      changes.push_back({program.path, std::nullopt, program.verdict});
    } else if (is_edited || before.verdict != program.verdict) {
      changes.push_back({program.path, before.verdict, program.verdict, is_edited});
    }
  }
  const std::set<std::string> is_there(present.begin(), present.end());
  known.clear();
  for (const auto& [path, program] : by_path) {
    if (lies_in_an_operand(program) && !is_there.contains(path)) {
      changes.push_back({path, program.verdict, std::nullopt});
    } else {
      known.push_back(program);
    }
  }
  return changes;
}

}  // namespace tempter
