#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>

#include "base/limits.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"

namespace tempter {

enum class Verdict : std::uint8_t { AC, PE, WA, RE, OLE, TLE, MLE, CE, JE };

struct VerdictName {
  Verdict verdict;
  std::string_view name;
};

/// In order of precedence: of two runs' verdicts, the earlier one stands.
inline constexpr std::array<VerdictName, 9> kVerdicts{{{Verdict::JE, "JE"},
                                                       {Verdict::CE, "CE"},
                                                       {Verdict::WA, "WA"},
                                                       {Verdict::RE, "RE"},
                                                       {Verdict::OLE, "OLE"},
                                                       {Verdict::MLE, "MLE"},
                                                       {Verdict::TLE, "TLE"},
                                                       {Verdict::PE, "PE"},
                                                       {Verdict::AC, "AC"}}};

inline std::string_view name_of(Verdict verdict) {
  return std::ranges::find(kVerdicts, verdict, &VerdictName::verdict)->name;
}

inline bool outranks(Verdict one, Verdict other) {
  return std::ranges::find(kVerdicts, one, &VerdictName::verdict) <
         std::ranges::find(kVerdicts, other, &VerdictName::verdict);
}

inline Verdict worse_of(Verdict one, Verdict other) { return outranks(other, one) ? other : one; }

inline bool is_rejected(Verdict verdict) { return verdict != Verdict::AC; }
inline bool has_right_answers(Verdict verdict) {
  return verdict == Verdict::AC || verdict == Verdict::PE;
}
inline bool is_crash_or_flood(Verdict verdict) {
  return verdict == Verdict::RE || verdict == Verdict::OLE;
}
inline bool is_time_or_memory(Verdict verdict) {
  return verdict == Verdict::TLE || verdict == Verdict::MLE;
}

struct JudgeOptions {
  /// Before the language's allowance.
  double time_limit = limits::kTimeLimitSeconds;
  int memory_limit_mb = limits::kMemoryLimitMb;
  bool sandbox = true;
  /// No allowance takes a program past this, where a package's own solutions have set the limit.
  double longest_time_limit = HUGE_VAL;
  /// In the sources below `package`, each of the `constants` stands for its value.
  fs::path package;
  std::map<std::string, std::string> constants;

  /// For C and C++.
  std::vector<std::string> compiler_flags;
  /// Searched after the system's own headers or modules.
  std::vector<fs::path> include_folders;
  /// If set, a program also finds its input in NAME.in, and its output is NAME.out. One that may
  /// ignore those can write to standard output instead.
  std::string file_io;
  bool may_ignore_files = false;
  /// For a problem's own programs, which seldom change.
  bool keeps_builds = false;

  double time_limit_with(double factor) const {
    return std::min(time_limit * factor, longest_time_limit);
  }
  std::string with_constants(std::string text) const {
    for (const auto& [name, value] : constants) replace_all(text, name, value);
    return text;
  }
};

inline void require_sandbox(const JudgeOptions& options) {
  require_sandbox(options.sandbox, options.memory_limit_mb);
}

}  // namespace tempter
