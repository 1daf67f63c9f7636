// Finds the cuts in a submission's own source, and decides each for every legal case.
//
// reader.h follows the program and says where it gives up, in the prover's names. candidates.h
// picks the cuts among those places. trace_check.h holds each translation against traced runs. Then
// each rule is proved, and a counterexample is run on the real program. docs/proofs.md has the
// limits.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/evidence.h"
#include "solvers/maze.h"

namespace tempter {

class Program;
class Tracer;
struct Roles;

enum class CutStatus : std::uint8_t { Sound, Unsound, NotUnderstood };
enum class CutPlace : std::uint8_t { BeforeSearch, BeforeDoorTest, AfterDoorTest };

/// Why a cut is not understood.
enum class CutObstacle : std::uint8_t {
  None,
  /// These four come with the source of what is in the way, where that is known.
  Grid,
  Function,
  Variable,
  Arithmetic,
  /// It comes with the name of a variable that is changed in a way which the reader does not model.
  UnsureVariable,
  /// It depends on the direction of a move.
  OneMoveOnly,
  /// The rule divides by zero or overflows on some case.
  Undefined,
  /// On a traced run the program's condition and the rule differed, or it never ran.
  DiffersFromProgram,
  NeverRan,
};

struct CutCounterexample {
  /// A YES maze, and a path that the cut gives up after `step` steps.
  Maze maze;
  Path path;
  int step = 0;
  /// The values of the rule's names there.
  std::string values;
  /// The real program answered NO, and its traced copy was not seen to pass the cut by.
  bool is_confirmed = false;
  /// If not: how many mazes were run, and on how many of those it answered YES.
  int mazes_tried = 0;
  int answered_right = 0;
};

struct Cut {
  int line = 0;
  /// The condition as it is written. If `is_negated`, the program gives up where that is false.
  std::string text;
  bool is_negated = false;
  /// Where the temporaries that it tests are computed. The fault may be there.
  std::vector<int> formula_lines;
  CutPlace place = CutPlace::BeforeSearch;
  /// In the prover's language; empty if there is none.
  std::string rule;
  CutStatus status = CutStatus::NotUnderstood;
  /// It is sound, and is false on every cell at every step of every legal case.
  bool never_fires = false;
  CutObstacle obstacle = CutObstacle::None;
  std::string obstacle_text;
  /// If it is unsound: the first maze that was confirmed, or else the smallest.
  std::optional<CutCounterexample> counterexample;
  /// Where it holds in the case on which a check failed, if it gives up every winning path there.
  std::optional<CutCounterexample> in_failing_case;

  /// In a project, the file of which `line` is a line.
  std::string file;

  bool is_confirmed_wrong() const { return counterexample && counterexample->is_confirmed; }
};

enum class ClassicCut : std::uint8_t { Parity, Distance, Count };

struct CutReport {
  /// Those before the search first.
  std::vector<Cut> cuts;
  /// The program was seen to search a maze that this cut alone would have refused at once.
  std::vector<ClassicCut> missing;
  /// The program's variables, and what each was read as.
  std::map<std::string, std::string> meanings;
  /// Then `sx sy` in a rule is D, where the search begins, and `dx dy` is S.
  bool searches_from_door = false;
};

/// Nothing if the program has no recursive search.
std::optional<CutReport> prove_cuts(const Program& program, const Tracer& tracer,
                                    const Roles& roles, int jobs);

/// Fills in `in_failing_case`, for a maze that has a path and that the program answers NO.
void blame_cuts(CutReport& report, const Maze& failing);

/// For a cut that is confirmed wrong.
Evidence evidence_of(const CutReport& report, std::size_t index);

}  // namespace tempter
