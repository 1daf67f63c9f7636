// The worker of a runtime, such as the JVM. The language's runtime/ has its side.
//
// It sends one byte when it is ready. All numbers have four bytes, the highest first. An order is
// the work limit, or 0 if work is not counted; the CPU time in microseconds; and four texts, each
// after its size: the source, the arguments with a zero byte after each, the numbers of the
// switches, and the input. A report is the ending, the exit status, the work, the microseconds, the
// count of marks and the size of the output, and then those marks and the output.
#pragma once

#include <optional>

#include "judge/run/program.h"
#include "judge/run/worker.h"

namespace tempter {

class RuntimeWorker final : public Worker {
 public:
  /// `program` must outlive it.
  explicit RuntimeWorker(const Program& program) : program_(program) {}

  WorkReport run(const WorkOrder& order) override;

 private:
  void start();
  /// Nothing if the worker has ended, or is silent for `seconds`.
  std::optional<std::string> receive(std::size_t size, double seconds);

  const Program& program_;
  ScratchFolder folder_;
  Descriptor socket_;
  std::optional<Process> process_;
};

}  // namespace tempter
