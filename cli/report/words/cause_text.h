#pragma once

#include <string>
#include <vector>

namespace tempter {

struct ShownLine {
  int number = 0;
  std::string text;
  /// False for a line that only shows the surroundings.
  bool is_marked = false;
};

/// One piece of evidence on why a program fails, in words. Every renderer lays this out in its own
/// way, and makes the text safe.
struct CauseText {
  /// For JSON, in lower case with hyphens: "cut-too-eager".
  std::string kind;
  /// In the user's file, likeliest first. The renderers show their source.
  std::vector<int> lines;
  /// Follows the verdict: "line 31 cuts off a path that wins".
  std::string headline;
  std::vector<std::string> sentences;
  /// Set in fixed width, such as the program's own walk.
  std::string drawing;
  /// Its sentences say how the repair changes the program.
  bool tells_repair = false;
  /// The first few of `lines` and their surroundings, in the order of the source. A WordedReport
  /// has them filled in.
  std::vector<ShownLine> source;
  /// For an observation: it is a fault of its own, and no other view of the cause.
  bool is_other_fault = false;
};

}  // namespace tempter
