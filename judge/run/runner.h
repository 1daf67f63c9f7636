// The one way to run a program that has been built: in a fresh process, which alone can give a
// verdict, or in a warm worker, which is a hundred times as quick and can only pass an input.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "judge/run/program.h"
#include "judge/run/worker.h"

namespace tempter {

struct Request {
  std::string_view input;
  /// It is stopped a little after this.
  double cpu_seconds = 0;
  std::size_t expected_output_bytes = 0;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  /// Each gets the folder in which the program runs, and may be empty.
  std::function<void(const fs::path&)> before;
  std::function<void(const fs::path&)> after;
  /// As a build for gcov must.
  bool may_write_beside_itself = false;
};

/// Up to `limit` bytes of a file that a program has left in its folder. Nothing if there is none,
/// or if it is a link, which could lead to a file that the sandbox hid from the program.
std::optional<std::string> file_left_in(const fs::path& folder, const fs::path& name,
                                        std::size_t limit);

/// Safe to use from several threads, each of which gets a worker of its own.
class Runner {
 public:
  /// `program` must outlive it.
  explicit Runner(const Program& program) : program_(program) {}

  /// In a fresh folder too. How it ends is its own doing: a run that the machine spoils is
  /// repeated, and then HarnessError gives the cause.
  RunResult fresh(const Request& request) const;

  /// The program as it is, in a worker. Nothing unless it exits within a moment, or uses up
  /// `cpu_seconds` if that is not 0. What it writes to standard error is lost.
  std::optional<RunResult> warm(std::string_view input, double cpu_seconds = 0,
                                const std::vector<std::string>& arguments = {}) const;

  /// For a build that counts its work, such as one with the fork server linked in.
  WorkReport counted(const WorkOrder& order) const;

 private:
  /// The workers of one build.
  class Pool {
   public:
    WorkReport run(const WorkOrder& order, const std::function<std::unique_ptr<Worker>()>& make);

   private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Worker>> idle_;
  };

  WorkReport run_as_it_is(const WorkOrder& order) const;

  const Program& program_;
  mutable std::atomic<std::int64_t> warm_runs_{0};
  mutable std::atomic<std::int64_t> lost_runs_{0};
  mutable std::once_flag is_linked_;
  mutable std::unique_ptr<Program> linked_;
  mutable Pool workers_;
  mutable Pool linked_workers_;
};

}  // namespace tempter
