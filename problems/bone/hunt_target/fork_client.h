#pragma once

#include <string>
#include <string_view>

#include "base/descriptor.h"
#include "judge/fork_server/protocol.h"

namespace tempter {

/// The hunt target's end of the fork server, whose descriptors it has inherited.
class ForkClient {
 public:
  enum class Ending : std::uint8_t { Finished, Failed, OutOfWork };

  ForkClient();

  Ending run(std::string_view input, std::uint64_t work_limit, unsigned wall_seconds);

  // Of the last run.
  std::string output() const;
  const fork_server::Trace& trace() const { return *trace_; }

 private:
  fork_server::Trace* trace_;
  Descriptor input_{fork_server::kInput};
  Descriptor output_{fork_server::kOutput};
};

}  // namespace tempter
