#pragma once

#include "judge/languages/languages.h"

namespace tempter {

Language rust_language();

}  // namespace tempter
