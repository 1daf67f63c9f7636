// The reasons for a rejection that need no knowledge of the problem. Each was seen in a run on the
// failing input, or confirmed by a run of a changed copy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/process/launch_protocol.h"

namespace tempter {

using NamedValues = std::vector<std::pair<std::string, std::int64_t>>;

/// The program uses a file of its own in place of standard input or output.
struct OpenedFile {
  struct Use {
    int line = 0;
    std::string path;
    bool is_written = false;
  };
  std::vector<Use> uses;
  /// With the files in place, the answers to the failing input are right.
  bool is_otherwise_right = false;
};

/// An answer is spelled with other capitals.
struct WrongLetterCase {
  std::vector<int> lines;
  std::string written;
  std::string wanted;
};

/// What a statement printed the first time that it ran.
struct PrintedText {
  int line = 0;
  std::string text;
};

/// Statements print words that are no answers.
struct StrayText {
  std::vector<PrintedText> printed;
  /// Without what those statements print, the output is right.
  bool is_otherwise_right = false;
};

/// The answers are right, and the blanks or line ends around them are not.
struct WrongSpacing {
  PrintedText printed;
  /// Otherwise it has too much.
  bool lacks_separator = false;
};

/// One case gets several answers.
struct RepeatedAnswer {
  /// The first two.
  PrintedText first;
  PrintedText second;
};

/// Java's answers stay in a buffer.
struct UnflushedOutput {
  std::vector<int> lines;
  std::string stream;
};

/// The loop over the cases gives an answer to the line that ends the input.
struct TerminatorAsCase {
  /// The tests that could leave the loop, and then the loop.
  std::vector<int> lines;
  int loop_line = 0;
  std::string terminator;
};

/// Some cases get no answer.
struct UnansweredCases {
  enum class Reason : std::uint8_t {
    /// No loop holds a statement that prints.
    NoLoop,
    /// A `break`, `return` or `exit`.
    Jump,
    /// The loop's own condition.
    Condition,
    /// A read in the condition of the loop, or of the jump, finds nothing that it can take.
    FailedRead,
    /// A `continue`, in a round that has printed nothing.
    Skipped,
  };
  Reason reason = Reason::NoLoop;
  /// The statement, and then the `if` that led to it.
  std::vector<int> lines;
  /// What the deciding condition read.
  NamedValues values;
  std::size_t answers = 0;
  std::size_t cases = 0;
};

/// A loop was still going round when its trace was full, and the program is as slow on tiny input.
struct EndlessLoop {
  int line = 0;
  std::size_t rounds = 0;
  /// The variables of its condition that kept their values all that time.
  NamedValues unchanged;
};

/// A function calls itself until the stack is full, or the time is up.
struct EndlessRecursion {
  std::string function;
  /// The calls on the stack, the most frequent first.
  std::vector<int> lines;
  std::size_t depth = 0;
  bool fills_stack = false;
};

/// The statement at which a signal kills a C or C++ program.
struct Crash {
  int line = 0;
  LaunchResult ending;
  /// A sanitizer's words on the same line, if any.
  std::string report;
};

/// Java or Python stops with an exception.
struct UncaughtException {
  /// The program's own frames, innermost first.
  std::vector<int> lines;
  /// Without its package.
  std::string type;
  std::string message;
};

/// The program asks for an exit status other than 0.
struct NonZeroExit {
  int line = 0;
  int status = 0;
};

/// A C++ function ends without the value that it promises.
struct MissingReturn {
  std::string function;
  int first_line = 0;
  int last_line = 0;
  /// With a `return` there, it passes the failing input. Otherwise it only stops crashing.
  bool is_otherwise_right = false;
};

/// An access outside an array, without which the failure goes away.
struct OutOfBounds {
  /// The line of the first such access, and then others that had to be guarded with it.
  std::vector<int> lines;
  /// As written: "map[x - 1][y]".
  std::string access;
  std::string array;
  std::vector<std::int64_t> subscripts;
  std::vector<std::int64_t> sizes;
  bool is_write = false;
  bool is_otherwise_right = false;
};

/// A sanitizer reports an overflow, and the failure goes away once the array is larger.
struct ArrayTooSmall {
  int line = 0;
  std::string report;
  std::string array;
  int declaration_line = 0;
  bool is_otherwise_right = false;
};

using SourceCause =
    std::variant<OpenedFile, WrongLetterCase, StrayText, WrongSpacing, RepeatedAnswer,
                 UnflushedOutput, TerminatorAsCase, UnansweredCases, EndlessLoop, EndlessRecursion,
                 Crash, UncaughtException, NonZeroExit, MissingReturn, OutOfBounds, ArrayTooSmall>;

}  // namespace tempter
