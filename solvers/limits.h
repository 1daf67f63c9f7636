// Every limit of the problem, and of the input that Tempter accepts.
#pragma once

namespace tempter::limits {

// The statement's limits. A case within them is "legal".
inline constexpr int kMinLegalSide = 2;
inline constexpr int kMaxLegalSide = 6;
inline constexpr int kMinLegalSteps = 1;
inline constexpr int kMaxLegalSteps = 49;
inline constexpr double kTimeLimitSeconds = 1.0;
inline constexpr int kMemoryLimitMb = 32;

// What a Maze can hold: its walls are one 64-bit word.
inline constexpr int kMaxSide = 8;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;
inline constexpr int kMaxSteps = 1'000'000;

// Sizes past which a file is refused.
inline constexpr int kMaxLineBytes = 4096;
inline constexpr int kMaxTitleLines = 5;
inline constexpr int kMaxLoadedFileMb = 64;
inline constexpr int kMaxSourceMb = 1;
inline constexpr int kMaxArchiveMb = 256;
inline constexpr int kMaxArchiveEntries = 10'000;
inline constexpr int kMaxRuleBytes = 4096;
inline constexpr int kMaxRuleDepth = 100;

/// The longest file that a submission is given.
inline constexpr int kMaxCasesPerFile = 5000;

}  // namespace tempter::limits
