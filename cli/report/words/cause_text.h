#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tempter {

/// How much a report gives away.
enum class Hints : std::uint8_t {
  /// The verdict and the failing input.
  Maze,
  /// Also the cause, and the lines where it lies.
  Line,
  /// Also the repair.
  Fix,
};

struct Sentence {
  Sentence() = default;
  Sentence(std::string words, Hints lowest = Hints::Line) : text(std::move(words)), level(lowest) {}
  Sentence(const char* words, Hints lowest = Hints::Line) : text(words), level(lowest) {}

  std::string text;
  /// The lowest that may show it.
  Hints level = Hints::Line;
};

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
  std::vector<Sentence> sentences;
  /// Set in fixed width, such as the program's own walk.
  std::string drawing;
  /// The first few of `lines` and their surroundings, in the order of the source. A WordedReport
  /// has them filled in.
  std::vector<ShownLine> source;
  /// An input that shows it, and the same cut down for a terminal. A further fault may have none.
  std::optional<std::string> input;
  std::string listed_input;
  /// For a further fault: a sentence on what it does on that input.
  std::string effect;
  bool is_mended = false;

  std::string prose() const {
    std::string joined;
    for (const Sentence& sentence : sentences)
      joined += (joined.empty() ? "" : " ") + sentence.text;
    return joined;
  }
};

}  // namespace tempter
