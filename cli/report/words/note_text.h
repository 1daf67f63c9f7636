#pragma once

#include "judge/search/notes.h"

namespace tempter {

/// As in JSON: "undefined-behaviour".
std::string_view name_of(NoteKind kind);

struct NoteText {
  std::string_view kind;
  std::string message;
  /// The line of source that the message names, if it names one.
  std::string source_line;
};

NoteText note_text(const Note& note);

}  // namespace tempter
