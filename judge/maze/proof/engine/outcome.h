// What the prover finds. judge/maze/proof/protocol.h puts it into JSON.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tempter::prover {

enum class Status : std::uint8_t { NotProved, ProvedWithProviso, Proved };

/// Why there is no proof. A comment says what the `subject` is. Each kind says what could not be
/// ruled out, and never that it happens: only a run of the real program shows that.
enum class ReasonKind : std::uint8_t {
  None,
  // The prover cannot follow the program.
  UnknownFunction,  ///< its name
  Unsupported,      ///< a noun phrase
  NoSearch,
  UnknownSearch,  ///< a clause about the search
  TooMuchWork,
  // An answer may be wrong.
  WrongOutput,
  MissesPath,
  InventsPath,
  IllegalMove,
  MisreadsInput,
  StopsEarly,
  ExitStatus,
  // The behaviour may be undefined.
  WritesOutside,    ///< the array
  ReadsFarOutside,  ///< the array
  BadPointer,
  UnsetValue,  ///< the variable
  Overflow,    ///< also a shift that is out of range, or a division by zero
  MissingReturn,
  // Tempter finds these without the prover.
  OpenOrder,
  CompilerMacro,  ///< its name
  OtherBehaviour,
  NoBitcode,  ///< a clause
};

struct Reason {
  ReasonKind kind = ReasonKind::None;
  std::string subject;
  /// In the program's own source, or 0.
  int line = 0;
  /// Of the mazes on which it may happen, such as "3x4". It may be empty.
  std::string size;
};

/// A read whose result the proof takes to be any value at all.
struct Proviso {
  int line = 0;
  std::string array;
  /// It is inside the array, but nothing was ever stored there.
  bool is_unset = false;

  auto operator<=>(const Proviso&) const = default;
};

struct Outcome {
  Status status = Status::NotProved;
  Reason reason;
  /// Sorted by line.
  std::vector<Proviso> provisos;
  /// Legal cases on which the program may fail.
  std::vector<std::string> candidates;
  /// What the prover's interpreter prints for the sample input. It is set only for a proof.
  std::string sample_output;
  std::int64_t work = 0;
};

/// Thrown where the proof cannot go on.
struct Refusal {
  Reason reason;
};

}  // namespace tempter::prover
