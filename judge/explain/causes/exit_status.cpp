#include "judge/explain/causes/exit_status.h"

#include <fmt/format.h>

#include "judge/explain/causes/library_calls.h"

namespace tempter {

std::optional<SourceCause> find_exit_status(const FailingRun& failing) {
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
  return NonZeroExit{exits[static_cast<std::size_t>(index)]->line, result.code};
}

}  // namespace tempter
