// How the author lays out code, so that an inserted line looks like its neighbours.
#pragma once

#include <string>
#include <string_view>

#include "judge/explain/outline/outline.h"

namespace tempter {

struct Style {
  /// One level of indentation.
  std::string indent = "    ";
  bool brace_on_own_line = false;
  bool blanks_around_operators = true;
  bool blank_after_comma = true;
  bool blank_after_keyword = true;
  /// Whether the statement of an `if` without braces has a line of its own.
  bool body_on_own_line = false;

  /// `code`, which is written with every usual blank, without those that the author leaves out.
  std::string spaced(std::string_view code) const;
};

Style style_of(const Outline& outline);

std::size_t line_begin(std::string_view source, std::size_t offset);
/// The offset of the newline, or of the end of the source.
std::size_t line_end(std::string_view source, std::size_t offset);
/// The blanks with which the line of `offset` begins.
std::string_view indentation_at(std::string_view source, std::size_t offset);
bool begins_line(std::string_view source, std::size_t offset);

/// The text of a statement as a Change holds it.
std::string unindented(const Outline& outline, const Node& statement);

}  // namespace tempter
