#pragma once

#include <span>
#include <string>

#include "judge/intake/rescue.h"

namespace tempter {

/// The message of the portability note. The names in it are the user's, so it needs `printable`.
std::string portability_text(std::span<const Rescue> rescues);

}  // namespace tempter
