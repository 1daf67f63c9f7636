// Pages come from the Mustache templates in this folder. Every value is escaped on its way in, and
// no template has a way around that.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/store/json_file.h"

namespace tempter {

/// page.html, filled from `view`, whose strings may be raw. A section is left out for false, null,
/// an empty string and an empty list.
std::string filled_page(const Json& view);

struct NamedLetter {
  char letter;
  const char* name;
};

/// `text`, cut where it has one of `letters`, for a template that shows those in a way of its own.
/// Each piece has "text", and the name of the letter that follows it.
Json pieces_view(std::string_view text, std::initializer_list<NamedLetter> letters);

/// The text that a page shows for `markup`, which has no tags.
std::string unescaped(std::string_view markup);

}  // namespace tempter
