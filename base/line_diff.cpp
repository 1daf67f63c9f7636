#include "base/line_diff.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "base/errors.h"
#include "base/process/process.h"
#include "base/scan.h"

namespace tempter {
namespace {

std::string output_of_diff(std::vector<std::string> options, std::string_view before,
                           std::string_view after) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "before", before);
  write_file(scratch.path() / "after", after);
  options.insert(options.begin(), {"/usr/bin/diff", "--text", "before", "after"});
  RunResult result = run({.arguments = std::move(options), .folder = scratch.path()});
  if (result.ending != Ending::Exited || result.code > 1)
    throw HarnessError("diff {}", describe_ending(result));
  return std::move(result.output);
}

/// `patch` reads a name up to the first blank, unless it is quoted as in C.
std::string name_for_patch(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= ' ' && byte != 0x7F && letter != '"' && letter != '\\';
    escaped += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
  }
  return escaped == name && !has_text(name, " ") ? escaped : '"' + escaped + '"';
}

}  // namespace

std::vector<LineChange> changed_lines(std::string_view before, std::string_view after) {
  // For each change: its first line and its number of lines, in each of the texts.
  std::istringstream groups(output_of_diff(
      {"--unchanged-group-format=", "--old-group-format=%df %dn %dF %dN ",
       "--new-group-format=%df %dn %dF %dN ", "--changed-group-format=%df %dn %dF %dN "},
      with_changes(before, {}), with_changes(after, {})));
  const std::vector<std::string_view> new_lines = split(after, "\n");
  std::vector<LineChange> changes;
  for (int first = 0, removed = 0, new_first = 0, added = 0;
       groups >> first >> removed >> new_first >> added;) {
    const auto begin = new_lines.begin() + (new_first - 1);
    changes.push_back({first, removed, {begin, begin + added}});
  }
  return changes;
}

std::string with_changes(std::string_view text, const std::vector<LineChange>& changes) {
  std::multimap<std::pair<int, int>, LineChange> in_order;
  for (const LineChange& change : changes)
    in_order.emplace(std::pair(change.first, change.removed), change);
  const std::vector<std::string_view> lines = split(text, "\n");
  const int count = static_cast<int>(lines.size());
  in_order.emplace(std::pair(count + 1, 0), LineChange{count + 1, 0, {}});
  std::string changed;
  int next = 1;
  for (const auto& [place, change] : in_order) {
    if (change.first < next || change.removed < 0 || change.first + change.removed > count + 1) {
      throw HarnessError("a change at line {} overlaps another or the end", change.first);
    }
    for (; next < change.first; ++next) changed.append(lines[next - 1]).append("\n");
    for (const std::string& line : change.added) changed.append(line).append("\n");
    next += change.removed;
  }
  return changed;
}

std::string unified_diff(std::string_view name, std::string_view before, std::string_view after) {
  const std::string label = "--label=" + name_for_patch(name);
  return output_of_diff({"--unified", label, label}, before, after);
}

}  // namespace tempter
