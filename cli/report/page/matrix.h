// The setter's page: solutions against tests, with those that get through first.
#pragma once

#include "judge/tasks/grading/grading.h"

namespace tempter {

/// `footer` is plain text.
std::string matrix_page(const Grading& grading, const custom::CustomProblem& problem,
                        std::string_view footer);

}  // namespace tempter
