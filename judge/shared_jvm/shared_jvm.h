// Runs a Java program on many inputs in one JVM. Starting a JVM and warming up its Scanner take ten
// times as long as most files do. Such a run can only pass an input: whatever it does not answer
// rightly and quickly must be run again in a fresh process.
#pragma once

#include <atomic>
#include <mutex>

#include "judge/program.h"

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

  /// Those of the first inputs that were finished within `cpu_seconds` in all, and within the
  /// program's memory.
  std::vector<Run> run(const std::vector<std::string_view>& inputs, double cpu_seconds,
                       std::size_t expected_output_bytes) const;

 private:
  const Program& program_;
  mutable std::once_flag built_;
  mutable std::unique_ptr<Program> batch_;
  /// It ends the JVM itself, or throws at once.
  mutable std::atomic<bool> is_unsuited_ = false;
};

}  // namespace tempter
