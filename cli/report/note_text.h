#pragma once

#include "check/notes.h"

namespace tempter {

/// As in JSON: "undefined-behaviour".
std::string_view name_of(NoteKind kind);

struct NoteText {
  std::string_view kind;
  std::string message;
  /// The line of source that the message names, if it names one.
  std::string source_line;

  /// Both, for a format that has one field for them.
  std::string joined() const {
    return source_line.empty() ? message : message + "\n" + source_line;
  }
};

NoteText note_text(const Note& note);

/// "terminator, whitespace".
std::string note_kinds(const std::vector<Note>& notes);

}  // namespace tempter
