// Finds where code begins and ends in a text that has no fences around it.
#pragma once

#include <string>
#include <vector>

#include "judge/intake/margins.h"
#include "judge/intake/source_kind.h"

namespace tempter {

/// Indices of lines. `end` is one past the last.
struct LineRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The stretches of `lines` that may each be a whole program, in order. Only the ends are cut, so
/// that a program with a mistake in the middle stays whole and gets the compiler's message.
std::vector<LineRange> bare_programs(const TextLines& lines, const SourceKinds& kinds);

std::string joined_lines(const TextLines& lines);

}  // namespace tempter
