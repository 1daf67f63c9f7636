// Users' text as HTML. All text reaches a page through here.
#pragma once

#include <string>
#include <string_view>

#include "base/encoding.h"

namespace tempter {

std::string html(std::string_view text, LineBreaks line_breaks = LineBreaks::Escape);

/// A path, which a narrow page breaks between its parts and not inside a word.
std::string name_html(std::string_view path);

/// Each of these is empty if the text is.
std::string paragraph_html(std::string_view text);
std::string preformatted_html(std::string_view text);

/// With a mark for each blank and each line end.
std::string visible_blanks_html(std::string_view output);

/// With a button that copies it. In print, a long one is shortened and says so.
std::string copyable_html(std::string_view input);

}  // namespace tempter
