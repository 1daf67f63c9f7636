// A process that stays, and runs one program on input after input. Each runtime has one kind.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/process/launch_protocol.h"

namespace tempter {

struct WorkOrder {
  std::string_view input;
  /// For a build that counts its work.
  std::uint64_t work_limit = kUnlimited;
  /// 0 is no limit but a moment by the clock.
  double cpu_seconds = 0;
  std::vector<std::string> arguments;
  /// For a build with switches: those that are on.
  std::vector<std::size_t> switches;
  /// For a language without a build: what is run in place of the program. Its lines are its work.
  std::string_view source;
  /// The switches, or the lines, that the report is to show as marks.
  std::size_t first_mark = 0;
  std::size_t marks = 0;
};

struct WorkReport {
  /// The first two are also the numbers of the runtimes' workers. A run is lost if it is killed, is
  /// stopped, or takes its worker with it.
  enum class Ending : std::uint8_t { Exited, OutOfWork, Lost };
  Ending ending = Ending::Lost;
  int status = 0;
  std::string output;
  std::uint64_t work = 0;
  double cpu_seconds = 0;
  /// 0 where it is not known.
  std::uint64_t peak_bytes = 0;
  std::vector<std::uint8_t> marks;
};

class Worker {
 public:
  virtual ~Worker() = default;
  /// Throws HarnessError if the worker does not start.
  virtual WorkReport run(const WorkOrder& order) = 0;
};

}  // namespace tempter
