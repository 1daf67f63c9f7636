#pragma once

#include <string>

#include "judge/custom/infer/form.h"

namespace tempter {

/// Such as "n, then n - 1 edges of a tree". It is raw.
std::string form_text(const custom::Form& form);

}  // namespace tempter
