// What stands to the left of pasted code: line numbers, and the indentation of a post.
#pragma once

#include <string_view>
#include <vector>

namespace tempter {

/// Each function takes its margin off the front of `lines`, so that they end where they did.
using TextLines = std::vector<std::string_view>;

/// Takes off numbers that count the lines, whether they stand before each line or on lines of their
/// own. False, with nothing changed, if there are none.
bool strip_line_numbers(TextLines& lines);

/// The same for each numbered listing among lines of prose. Says which lines had a number.
std::vector<bool> strip_numbered_listings(TextLines& lines);

/// Takes off the blanks that every line but the empty ones begins with.
void strip_shared_indentation(TextLines& lines);

/// The bytes of the blanks at the front of `text`, non-breaking ones included.
std::size_t leading_blanks(std::string_view text);

}  // namespace tempter
