#include "cli/report/words/ending_text.h"

#include <fmt/core.h>

#include "base/process/process.h"

namespace tempter {

std::string ending_text(const LaunchResult& result) {
  if (result.ending == Ending::Exited) return fmt::format("exits with status {}", result.code);
  if (result.ending == Ending::Signalled) return "is killed by " + signal_name(result.code);
  if (result.ending == Ending::CpuLimit) return "runs out of CPU time";
  if (result.ending == Ending::WallLimit) return "waits or sleeps past the wall-clock limit";
  if (result.ending == Ending::MemoryLimit) return "runs out of memory";
  if (result.ending == Ending::OutputLimit) return "writes more than the output limit";
  return "was stopped";
}

}  // namespace tempter
