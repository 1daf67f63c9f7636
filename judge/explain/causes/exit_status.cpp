// What turns a run into a runtime error without a signal: an exception, or an exit status.
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/explain/causes/explainers.h"
#include "judge/explain/causes/library_calls.h"

namespace tempter {

std::optional<Evidence> find_exception(const FailingRun& failing) {
  constexpr std::size_t kShownBytes = 160;
  const RunResult& result = failing.result();
  const auto read = failing.program().language().insight.value_or(Insight()).stack_trace;
  if (result.ending != Ending::Exited || result.code == 0 || read == nullptr) return std::nullopt;
  std::optional<StackTrace> trace = read(result.errors, failing.program().name_in_errors());
  if (!trace || trace->lines.empty()) return std::nullopt;
  if (auto recursion = find_full_stack(failing)) return recursion;

  // A search's own frames add nothing to the line that threw and the call before it.
  std::vector<int>& lines = trace->lines;
  lines.erase(std::remove(lines.begin() + 1, lines.end(), int{lines[0]}), lines.end());
  lines.resize(std::min<std::size_t>(lines.size(), 2));
  const std::string_view type = after_last(trimmed(take_until(trace->heading, ":")), ".");
  return Evidence{"exception",
                  lines,
                  Strength::Symptom,
                  {{"type", abbreviated(type, kShownBytes)},
                   {"message", abbreviated(trimmed(trace->heading), kShownBytes)}}};
}

std::optional<Evidence> find_exit_status(const FailingRun& failing) {
  // Runtimes and shells give a meaning to the statuses on both sides of these.
  constexpr int kFirstStatus = 64;
  constexpr std::size_t kMostStatuses = 60;
  const RunResult& result = failing.result();
  if (result.ending != Ending::Exited || result.code == 0) return std::nullopt;

  std::vector<const Node*> exits;
  std::vector<Rewrite> rewrites;
  for (const Node& node : failing.outline().nodes()) {
    const Node* status = exit_status_of(failing.outline(), node);
    if (status == nullptr || !status->has_own_text || exits.size() == kMostStatuses) continue;
    // The old expression stays, as `return solve();` does the program's work.
    rewrites.push_back(text_before(*status, "(0 * ("));
    rewrites.push_back(text_after(*status, fmt::format(") + {})", kFirstStatus + exits.size())));
    exits.push_back(&node);
  }
  const auto numbered = exits.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!numbered) return std::nullopt;
  const RunResult again = failing.run(*numbered, failing.test());
  const int index = again.code - kFirstStatus;
  if (again.ending != Ending::Exited || index < 0 || index >= std::ssize(exits))
    return std::nullopt;
  return Evidence{"exit-status",
                  {exits[static_cast<std::size_t>(index)]->line},
                  Strength::Confirmed,
                  {{"status", result.code}}};
}

}  // namespace tempter
