// Differences between texts, line by line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// `removed` lines, from line `first` on, give way to `added`. Lines count from 1 in the text
/// before any change, so with none removed the new lines go above line `first`.
struct LineChange {
  int first = 1;
  int removed = 0;
  /// Without their ends.
  std::vector<std::string> added;

  bool operator==(const LineChange&) const = default;
};

/// The changes that turn `before` into `after`, in order.
std::vector<LineChange> changed_lines(std::string_view before, std::string_view after);

/// `changes` may be in any order, and must not overlap.
std::string with_changes(std::string_view text, const std::vector<LineChange>& changes);

/// As `diff -u` writes it, for a file called `name`. Empty if the texts are the same.
std::string unified_diff(std::string_view name, std::string_view before, std::string_view after);

}  // namespace tempter
