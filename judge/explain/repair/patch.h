// Writes edits into the source as a person would: on lines of their own, indented, and with braces
// where a body grows to more than one statement.
#pragma once

#include <string>
#include <vector>

#include "judge/explain/repair/edit.h"
#include "judge/explain/repair/style.h"

namespace tempter {

struct Patched {
  std::string source;
  /// For each line, from 1, the line of the outline's source in which or before which it begins.
  std::vector<int> original_lines;
};

/// No two of the chosen edits may overlap.
Patched patched(const Outline& outline, const Style& style, const std::vector<Edit>& edits,
                const EditSet& chosen);

/// Whether one of the two changes text that the other replaces or removes.
bool overlap(const Edit& one, const Edit& other);

/// The line that a change touches, or that it inserts before or after.
int line_of(const Outline& outline, const Change& change);

}  // namespace tempter
