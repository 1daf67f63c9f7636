// What the prover finds. judge/maze/proof/protocol.h puts it into JSON.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tempter::prover {

enum class Status : std::uint8_t { NotProved, ProvedWithProviso, Proved };

/// Why there is no proof. A comment names the `values`; "size" is such as "3x4". Each says what
/// could not be ruled out, and never that it happens: only a run of the real program shows that.
enum class ReasonKind : std::uint8_t {
  None,
  // The prover cannot follow the program.
  UnknownFunction,  ///< name
  Unsupported,      ///< what: a noun phrase, such as "an array whose length is a variable"
  NoSearch,         ///< No function calls itself.
  UnknownSearch,    ///< what: a sentence about the search, without its full stop
  TooMuchWork,
  // An answer may be wrong. All have: size.
  WrongOutput,  ///< output: what a case may print
  MissesPath,
  InventsPath,
  IllegalMove,  ///< The search goes on from a wall, a visited cell or outside the maze.
  MisreadsInput,
  StopsEarly,
  ExitStatus,
  Endless,
  // The behaviour may be undefined. All have: size.
  WritesOutside,    ///< name: of the array
  ReadsFarOutside,  ///< name
  BadPointer,
  UnsetValue,
  Overflow,  ///< also a shift or a conversion that is out of range
  DividesByZero,
  MissingReturn,
};

struct Reason {
  ReasonKind kind = ReasonKind::None;
  std::map<std::string, std::string> values;
  std::vector<int> lines;  ///< in the program's own source; may be empty
};

/// A read whose result the proof takes to be any value at all.
struct Proviso {
  int line = 0;
  std::string array;
  bool is_unset = false;  ///< It is inside the array, but nothing was ever stored there.
  auto operator<=>(const Proviso&) const = default;
};

struct Outcome {
  Status status = Status::NotProved;
  Reason reason;
  std::vector<Proviso> provisos;  ///< sorted by line
  /// Legal input files on which the program may fail, the most promising first.
  std::vector<std::string> candidates;
  std::int64_t work = 0;
  std::map<std::string, std::int64_t> statistics;  ///< for the log
};

/// One run of the interpreter that the proof uses. If `stopped` has a kind, the output is only what
/// came before. A run stops with UnsetValue where it would depend on a read of the proviso.
struct ConcreteRun {
  std::string output;
  Reason stopped;
};

}  // namespace tempter::prover
