// Runs a Java program on many inputs in one JVM. Starting a JVM and warming up its Scanner take ten
// times as long as most files do. Such a run can only pass an input: whatever it does not answer
// rightly and quickly must be run again in a fresh process.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "judge/run/program.h"

namespace tempter {

/// Safe to use from several threads.
class SharedJvm {
 public:
  struct Run {
    std::string output;
    /// By the clock, so a busy machine can only make it longer.
    double seconds = 0;
  };

  explicit SharedJvm(const Program& program) : program_(program) {}

  static bool can_run(const Program& program) { return program.recipe().compiler == "javac"; }

  /// One for each input: its run, if that was finished in an earlier call, or now within
  /// `cpu_seconds` for all and within the program's memory. A single new input is not run.
  std::vector<std::optional<Run>> run(const std::vector<std::string_view>& inputs,
                                      double cpu_seconds, std::size_t expected_output_bytes) const;

 private:
  /// Those of the first inputs that were finished.
  std::vector<Run> run_together(const std::vector<std::string_view>& inputs, double cpu_seconds,
                                std::size_t expected_output_bytes) const;

  const Program& program_;
  mutable std::once_flag built_;
  mutable std::unique_ptr<Program> batch_;
  /// It ends the JVM itself, or throws at once.
  mutable std::atomic<bool> is_unsuited_ = false;
  mutable std::mutex mutex_;
  /// By the hash of the input.
  mutable std::map<std::string, Run> finished_;
};

}  // namespace tempter
