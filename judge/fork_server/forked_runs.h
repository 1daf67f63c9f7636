// Quick runs of a program from fork servers, built with the program's own flags. No limit is
// enforced on them, so whatever they do not settle must be run again in a fresh process.
#pragma once

#include <atomic>
#include <mutex>

#include "judge/fork_server/fork_server.h"

namespace tempter {

/// Safe to use from several threads.
class ForkedRuns {
 public:
  /// The second build costs as much as some hundred fresh runs, so it waits for `calls_to_wait`.
  ForkedRuns(const Program& program, int calls_to_wait)
      : program_(program), calls_to_wait_(calls_to_wait) {}

  /// Nothing unless the run exits within a moment. Only its status and output are known. The
  /// `argument` must be empty in all calls or in none.
  std::optional<RunResult> run(std::string_view input, const std::string& argument = "") const;

 private:
  std::unique_ptr<ForkServer> take_server(bool takes_argument) const;

  const Program& program_;
  int calls_to_wait_;
  mutable std::atomic<std::int64_t> calls_{0};
  mutable std::once_flag built_;
  mutable std::unique_ptr<Program> forking_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<ForkServer>> idle_;
};

}  // namespace tempter
