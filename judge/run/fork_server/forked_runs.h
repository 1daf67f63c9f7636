// Quick runs of a program from fork servers. They are not held to its
// limits, so whatever they do not settle must be run again in a fresh process.
#pragma once

#include <atomic>
#include <mutex>

#include "judge/run/fork_server/fork_server.h"

namespace tempter {

/// Safe to use from several threads.
class ForkedRuns {
 public:
  explicit ForkedRuns(const Program& program) : program_(program) {}

  /// Nothing unless the run exits within a moment, or uses up `cpu_seconds` if that is not 0. What
  /// it writes to standard error is lost. The `argument` must be empty in all calls or in none.
  std::optional<RunResult> run(std::string_view input, const std::string& argument = "",
                               double cpu_seconds = 0) const;

 private:
  std::unique_ptr<ForkServer> take_server(bool takes_argument) const;

  const Program& program_;
  mutable std::atomic<std::int64_t> calls_{0};
  /// The server does not start here, or the program keeps killing it.
  mutable std::atomic<bool> is_broken_{false};
  mutable std::once_flag built_;
  mutable std::unique_ptr<Program> linked_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<ForkServer>> idle_;
};

}  // namespace tempter
