// The encoding of a source, or of the names in an archive.
#pragma once

#include <string>
#include <string_view>

namespace tempter {

/// As iconv names it. Unicode shows itself. For the rest it is the stated one, or uchardet's guess.
std::string encoding_of(std::string_view bytes);

/// In UTF-8, with U+FFFD for each byte that is not valid in `encoding`.
std::string decoded(std::string_view bytes, const std::string& encoding);

}  // namespace tempter
