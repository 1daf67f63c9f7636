#pragma once

#include "problems/class_check.h"

namespace tempter {

/// One page that needs no other file and no network. `footer` is plain text.
std::string html_report(const CheckResult& result, bool strict, std::string_view judge_flags,
                        std::string_view footer);

}  // namespace tempter
