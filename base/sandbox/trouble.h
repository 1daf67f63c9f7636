// Tells the machine's trouble from a program's own failure, so that it never becomes a verdict.
// A run that met trouble is repeated, and if the trouble stays, that is a HarnessError.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/process/process.h"

namespace tempter {

/// What went wrong with the machine, if that may be why the run ended as it did.
using Trouble = std::optional<std::string>;

/// Makes one run from a clean start. Unless it copies its argument to `Command::watched_signal`,
/// every kill is taken to come from outside.
using Attempt = std::function<RunResult(int watched_signal)>;

/// The first run that nothing killed or starved, and in which `trouble_in` finds nothing. A program
/// that kills itself is told apart, and its run is returned.
RunResult run_without_trouble(const Attempt& attempt,
                              const std::function<Trouble(const RunResult&)>& trouble_in);

/// For a compiler or another tool.
Trouble trouble_in_tool(const RunResult& run, const ResourceLimits& limits);

/// For a submission. `out_of_memory_text` is what its runtime writes when it is refused memory.
Trouble trouble_in_program(const RunResult& run, const ResourceLimits& limits,
                           std::string_view out_of_memory_text);

/// The kernel ends a program with SIGSEGV if its global arrays do not fit the address space.
Trouble trouble_in_loading(const RunResult& run, const ResourceLimits& limits,
                           const fs::path& executable);

/// Nothing if a sanitizer can have the terabytes of address space that it reserves.
Trouble trouble_for_sanitizer();

/// Lifts Tempter's own soft limits on files. Throws HarnessError if the hard limits that it was
/// started under leave no room to judge a program that may use `memory_bytes`.
void require_room(std::uint64_t memory_bytes);

}  // namespace tempter
