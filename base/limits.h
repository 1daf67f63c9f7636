// The sizes past which Tempter refuses input. The problem's own limits are in solvers/limits.h.
#pragma once

#include <cstdint>

namespace tempter::limits {

inline constexpr int kMaxLineBytes = 4096;
inline constexpr int kMaxTitleLines = 5;
inline constexpr int kMaxLoadedFileMb = 64;
inline constexpr int kMaxTestMb = 1024;
inline constexpr int kMaxSourceMb = 1;
inline constexpr int kMaxArchiveMb = 256;
inline constexpr int kMaxArchiveEntries = 10'000;
// For all the archives in one path that a user names.
inline constexpr int kMaxUnpackedMb = 4096;
inline constexpr int kMaxUnpackedEntries = 1'000'000;
inline constexpr int kMaxRuleBytes = 4096;
inline constexpr int kMaxRuleDepth = 100;

// The most that an option may ask for.
inline constexpr int kMaxJobs = 256;
inline constexpr int kMaxShards = 100'000;
inline constexpr double kMaxRunSeconds = 10'000'000;
inline constexpr double kMaxTimeLimitSeconds = 3600;
inline constexpr int kMaxMemoryLimitMb = 65'536;
inline constexpr int kMaxScoreSeeds = 1000;
inline constexpr std::uint64_t kMaxScoreCases = 1'000'000'000;
inline constexpr std::uint64_t kMaxGeneratedCases = 1'000'000'000'000;

// What a program may use, unless the user or a package says otherwise. They are HDU 1010's.
inline constexpr double kTimeLimitSeconds = 1.0;
inline constexpr int kMemoryLimitMb = 32;

}  // namespace tempter::limits
