// Reads judge input as people save it. What has one meaning is accepted; the rest is an InputError
// that names the file, the line and the cause. validator.h is the strict counterpart.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/line_reader.h"
#include "solvers/maze.h"

namespace tempter {

class CaseReader {
 public:
  CaseReader(ByteSource source, std::string name) : lines_(std::move(source), std::move(name)) {}

  /// Nothing after `0 0 0` or the end of the file.
  std::optional<Maze> next();
  /// Throws if anything follows `0 0 0`: it would be dropped unseen, as when two files were joined.
  void expect_end();

 private:
  struct Header {
    int rows;
    int cols;
    int steps;
  };

  std::optional<Maze> take_clean_case();
  bool next_filled_line(std::string_view& line);
  Header parse_header(std::string_view line) const;
  Maze read_grid(const Header& header);

  LineReader lines_;
  bool seen_header_ = false;
};

Cases read_all_cases(ByteSource source, std::string name);

inline Cases parse_cases(std::string_view text, std::string name = "input") {
  return read_all_cases(bytes_of_text(text), std::move(name));
}

/// Whether `text` opens with more lines of words than a title may have, or has nothing else. Such
/// a file, a statement for example, was never judge input; any other is judge input, maybe damaged.
bool is_prose(std::string_view text);

/// Nothing where parse_cases would throw.
std::optional<Cases> try_parse_cases(std::string_view text);

}  // namespace tempter
