// A proof of one rule, in words.
#pragma once

#include <span>
#include <string>

#include "oracle/prove/prover.h"

namespace tempter {

std::string proof_text(const Rule& rule, std::span<const Definition> definitions,
                       const Proof& proof);

/// "before-search", "before-door-test" or "after-door-test", for JSON.
std::string_view place_name(const Rule& rule);

/// A paragraph on what the built-in names mean.
std::string built_in_names_text();

}  // namespace tempter
