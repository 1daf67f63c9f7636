// Tells which inputs are worth mutating, for one job of a campaign between programs.
//
// An input is kept if it reaches something new in one of them, as in libFuzzer, or if it leads them
// along paths that had not yet come together, as in Nezha.
#pragma once

#include <unordered_set>

#include "judge/run/fork_server/fork_server.h"
#include "judge/search/hunt/feedback.h"

namespace tempter {

class RivalGuide {
 public:
  /// The coverage build of each rival, or null. They must outlive it.
  explicit RivalGuide(const std::vector<std::unique_ptr<Program>>& builds);

  /// Nothing unless that rival has a coverage build, and it finishes soon.
  std::optional<RunResult> run(std::size_t rival, const std::string& input);
  /// Whether the runs since the last call showed anything new.
  bool take_news();
  /// The constants that the programs compare with.
  std::vector<int> hints() const;

 private:
  struct Probe {
    explicit Probe(const Program& build) : server(build) {}

    ForkServer server;
    HuntFeedback feedback;
  };

  std::vector<std::unique_ptr<Probe>> probes_;
  bool has_news_ = false;
  std::string paths_;
  std::unordered_set<std::string> known_paths_;
};

}  // namespace tempter
