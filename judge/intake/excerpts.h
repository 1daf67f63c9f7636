// Finds the programs in a text that has more than code: a post, a letter, or a numbered listing.
#pragma once

#include <string>
#include <vector>

#include "judge/intake/origin.h"
#include "judge/intake/source_kind.h"

namespace tempter {

struct FoundProgram {
  Excerpt excerpt;
  /// Null if the content does not tell.
  const SourceKind* language = nullptr;
  /// There is prose or a fence around it.
  bool is_in_text = false;
  bool had_line_numbers = false;

  bool is_whole_file() const { return !is_in_text && !had_line_numbers; }
};

/// Each keeps a copy of the file, and costs a pass over it.
inline constexpr std::size_t kMostProgramsInAFile = 50;

/// The whole programs in `file`, in order. Fragments, samples and prose are left out. It may stop
/// once it has more than kMostProgramsInAFile.
std::vector<FoundProgram> programs_in(const SourceFile& file, const SourceKinds& kinds);

/// For a file that is said to be a program: all of it, less pasted line numbers, and less a fence
/// that opens it.
FoundProgram stated_program(const SourceFile& file, const SourceKinds& kinds);

/// The longest block between fences, or else as `stated_program`.
FoundProgram likeliest_program(const SourceFile& file, const SourceKinds& kinds);

/// The lines of `excerpt` without their margins, each on the line that it has in `file`.
std::string code_of(const SourceFile& file, const Excerpt& excerpt);

}  // namespace tempter
