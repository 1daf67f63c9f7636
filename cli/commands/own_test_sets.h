// `audit` and `export` for a problem of the user's own.
#pragma once

#include "cli/options/arguments.h"

namespace tempter {

/// `against` names a folder of further programs.
ExitStatus audit_own_tests(const Arguments& arguments, const Option& against);
/// With `is_numbered`, the files are 1.in, 1.out and so on.
ExitStatus export_own_tests(const Arguments& arguments, const Option& against, bool is_numbered);

}  // namespace tempter
