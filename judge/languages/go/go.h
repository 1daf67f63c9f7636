#pragma once

#include "judge/languages/languages.h"

namespace tempter {

Language go_language();

}  // namespace tempter
