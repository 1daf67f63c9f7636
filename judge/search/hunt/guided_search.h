// One job of a guided hunt. It keeps the inputs that reach something new and mutates those. When an
// input gets further, all its neighbours go next, which climbs a chain of exact conditions.
#pragma once

#include "judge/run/fork_server/fork_server.h"
#include "judge/search/hunt/feedback.h"
#include "judge/search/problem.h"

namespace tempter {

class GuidedSearch {
 public:
  struct Step {
    Input input;
    /// The coverage build finished it, failed on it, slept on it, or reached something new.
    bool answered = false;
    bool is_suspect = false;
    bool is_stuck = false;
    bool is_new = false;
  };

  /// The inputs of `resumed` are run first.
  GuidedSearch(const Program& coverage_build, const Problem& problem, Random random,
               std::vector<Input> resumed);

  /// Chooses one input and runs it.
  Step step();

 private:
  Input next_input();
  ForkServer::Ending run_within_means(const std::string& text);

  const Problem& problem_;
  ForkServer server_;
  Random random_;
  HuntFeedback feedback_;
  std::vector<Input> resumed_;
  std::vector<Input> corpus_;
  Input waiting_;

  // In basic blocks.
  std::uint64_t usual_limit_ = 0;
  std::uint64_t usual_spent_ = 0;
  std::uint64_t overtime_spent_ = 0;
};

}  // namespace tempter
