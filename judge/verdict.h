#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/limits.h"

namespace tempter {

/// In order of precedence: of two runs' verdicts, the earlier one stands.
enum class Verdict : std::uint8_t { JE, CE, WA, RE, OLE, MLE, TLE, PE, AC };

inline std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 9> kNames{"JE",  "CE",  "WA", "RE", "OLE",
                                                   "MLE", "TLE", "PE", "AC"};
  return kNames[static_cast<int>(verdict)];
}

struct JudgeOptions {
  /// Before the language's allowance.
  double time_limit = limits::kTimeLimitSeconds;
  int memory_limit_mb = limits::kMemoryLimitMb;
  bool sandbox = true;
};

}  // namespace tempter
