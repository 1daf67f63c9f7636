#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/line_reader.h"
#include "solvers/maze.h"

namespace tempter {

using Parser = std::function<Cases(ByteSource)>;

/// The lenient reader, calling its input "input".
Cases parse_leniently(ByteSource source);

/// What must hold for any bytes at all. Returns the name of the first rule that `parse` breaks.
std::optional<std::string_view> broken_parser_rule(std::string_view bytes,
                                                   const Parser& parse = parse_leniently);

}  // namespace tempter
