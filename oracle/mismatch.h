// What a solver or a fault got wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oracle/witness.h"
#include "solvers/solver.h"

namespace tempter {

enum class MistakeKind : std::uint8_t {
  FalseNo,
  FalseYes,
  BadPath,
  Crash,
  Hang,
  /// Its list of all lengths differs from its own answer for this T.
  AllLengths,
  /// A sweep could not get the solvers to settle the case.
  Unsettled,

  // It gives another answer to a related maze.
  Symmetry,
  SwappedEnds,
  OpenedWall,
  WallOffPath,
  AddedWall,
};

/// Short and stable, as it is part of a signature: "false-no", "bad-path", "symmetry".
std::string_view name_of(MistakeKind kind);

/// Plain data, so that a fuzz target can leave it in shared memory.
struct Mistake {
  MistakeKind kind = MistakeKind::FalseNo;
  /// For AllLengths and the relations: its answer to the case itself, and the related maze.
  bool said_yes = false;
  Maze related;
  /// For BadPath.
  PathFlaw flaw = PathFlaw::WrongLength;
};

/// An `answer` or a `truth` that is Unknown shows no mistake.
std::optional<Mistake> mistake_in(Answer answer, Answer truth);

struct Mismatch {
  std::string_view culprit;
  /// The culprit's place in a Tally.
  std::size_t slot = 0;
  Mistake mistake;

  std::string signature() const;
};

}  // namespace tempter
