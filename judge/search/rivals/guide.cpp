#include "judge/search/rivals/guide.h"

#include <algorithm>
#include <utility>

namespace tempter {

RivalGuide::RivalGuide(const std::vector<std::unique_ptr<Program>>& builds) {
  for (const auto& build : builds)
    probes_.push_back(build ? std::make_unique<Probe>(*build) : nullptr);
}

std::optional<RunResult> RivalGuide::run(std::size_t rival, const std::string& input) {
  constexpr std::uint64_t kMostBlocks = 2'000'000;
  Probe* probe = probes_[rival].get();
  if (probe == nullptr) return std::nullopt;
  const bool has_finished = probe->server.run(input, kMostBlocks) == ForkServer::Ending::Finished;
  const fork_server::Trace& trace = probe->server.trace();
  has_news_ = probe->feedback.absorb(trace, has_finished).is_new || has_news_;
  paths_ += std::to_string(std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(trace.blocks), sizeof trace.blocks}));
  if (!has_finished) return std::nullopt;
  return RunResult{{.ending = Ending::Exited}, probe->server.output(), ""};
}

bool RivalGuide::take_news() {
  const bool are_paths_new = known_paths_.insert(std::exchange(paths_, "")).second;
  return std::exchange(has_news_, false) || are_paths_new;
}

std::vector<int> RivalGuide::hints() const {
  std::vector<int> all;
  for (const auto& probe : probes_) {
    if (probe) std::ranges::copy(probe->feedback.hints(), std::back_inserter(all));
  }
  return all;
}

}  // namespace tempter
