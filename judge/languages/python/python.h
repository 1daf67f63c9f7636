#pragma once

#include "judge/languages/languages.h"

namespace tempter {

Language python_language();
Insight python_insight();

}  // namespace tempter
