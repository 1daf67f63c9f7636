#pragma once

#include "judge/run/program.h"

namespace tempter {

/// Why a search in a program had no coverage to guide it.
struct NoCoverage {
  enum class Reason : std::uint8_t { Language, BuildFails, BuildsDiffer, UsesFiles };
  Reason reason = Reason::Language;
  std::string compiler_message;
};

/// One of the two is set.
struct CoverageBuild {
  std::unique_ptr<Program> program;
  std::optional<NoCoverage> no_coverage;
};

/// For the fork server, with its basic blocks counted and with `flags` added.
CoverageBuild build_for_coverage(const Program& program, std::vector<std::string> flags);

}  // namespace tempter
