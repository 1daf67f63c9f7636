// Finds the statement behind each byte of output. Every printing statement is made to write a mark
// before and after its text, to the same stream, so that buffering cannot part the two.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/explain/causes/failing_run.h"

namespace tempter {

/// Joined, they are the output of the failing run. Nothing if the marks changed that output.
std::optional<std::vector<PrintedPiece>> printed_pieces(const FailingRun& failing);

}  // namespace tempter
