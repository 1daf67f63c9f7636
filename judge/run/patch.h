// Carries a change to the rescued source back to the file that the user handed in.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/line_diff.h"
#include "judge/run/program.h"

namespace tempter {

struct Patch {
  /// The whole changed file, in the user's encoding and with the user's line ends.
  std::string bytes;
  /// What is built of that: the same, unless the program is an excerpt of the file.
  std::string code;
  /// What `patch` applies to the user's file, so its lines are in that encoding too. There is none
  /// for UTF-16, which `patch` cannot split into lines.
  std::optional<std::string> diff;
  /// The same in UTF-8 with plain line ends, to be read. For most files the two are equal.
  std::string readable_diff;
  /// In order, in UTF-8 and as the user would write them. The lines that they remove are
  /// `program.original().line(n)`.
  std::vector<LineChange> changes;
};

/// `changed_source` is `program.recipe().source` after some edits. Rescues are undone in the lines
/// that differ, and every other line keeps its bytes. Nothing if the user's file cannot hold the
/// change: it is in a line that a rescue added, or it needs a character that the encoding lacks.
std::optional<Patch> patch_for(const Program& program, std::string_view changed_source);

/// The same without a build. `name` is what the diff calls the file.
std::optional<Patch> patch_for(std::string_view name, const SourceFile& original,
                               const Recipe& recipe, std::string_view changed_source);

/// Carries `patch`, which is to the code of an excerpt, over to the whole file. A new line gets the
/// margin of the line that it replaces or stands above.
std::optional<Patch> patch_in_whole_file(std::string_view name, const Origin& origin,
                                         const Patch& patch);

}  // namespace tempter
