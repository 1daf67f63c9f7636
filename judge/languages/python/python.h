#pragma once

#include "judge/languages/languages.h"

namespace tempter {

Language python_language();

}  // namespace tempter
