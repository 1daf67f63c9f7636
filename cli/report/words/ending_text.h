#pragma once

#include <string>

#include "base/process/launch_protocol.h"

namespace tempter {

/// How a submission's run ended, to follow its name: "exits with status 1", "is killed by SIGSEGV
/// (segmentation fault)".
std::string ending_text(const LaunchResult& result);

}  // namespace tempter
