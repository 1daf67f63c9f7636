// One sandboxed JVM or Python that runs candidate after candidate; drivers/ has its side.
//
// It sends one byte when it is ready. All numbers have four bytes, the highest first. A request is
// the work limit, the sizes of the settings and of the input, and then those two. A reply is the
// ending, the work, the count of places reached and the size of the output, and then those places
// and the output.
#pragma once

#include <optional>

#include "judge/explain/repair/run/runner.h"

namespace tempter {

class Driver {
 public:
  /// `program` has the driver as its entry, and must outlive this.
  explicit Driver(const Program& program) : program_(program) {}

  /// `reached` is indexed by the driver's own numbers for places, of which there are `places`.
  CandidateRun run(std::string_view settings, std::string_view input, std::uint64_t work_limit,
                   std::size_t places);

 private:
  void start();
  /// Nothing if the driver has ended or hangs.
  std::optional<std::string> receive(std::size_t size);

  const Program& program_;
  ScratchFolder folder_;
  Descriptor socket_;
  std::optional<Process> process_;
};

void append_number(std::string& message, std::uint64_t number);

}  // namespace tempter
