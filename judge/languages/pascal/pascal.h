#pragma once

#include "judge/languages/languages.h"

namespace tempter {

Language pascal_language();

}  // namespace tempter
