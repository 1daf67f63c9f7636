// Notes on a program's habits: what passes here, and may not pass on another judge.
#pragma once

#include <optional>
#include <vector>

#include "judge/program.h"
#include "problems/bone/plan.h"
#include "problems/bone/report.h"

namespace tempter {

/// The rescues that its build needed.
std::optional<Note> portability_note(const Program& program);

/// For a program with right answers: whether CRLF, trailing blanks or a missing `0 0 0` break it.
std::vector<Note> input_form_notes(const Program& program, const Plan& plan);

/// What the sanitized build of a program reports on a part of the plan, on a shrunk input.
std::optional<Note> undefined_behaviour_note(const Program& sanitized, const Plan& plan);
/// What it reports on `cases`, as they are.
std::optional<Note> undefined_behaviour_note(const Program& sanitized, const Cases& cases);

/// For `cases` that the program passes as it is judged, and fails when it is built otherwise.
Note differing_builds_note(const Program& program, const Cases& cases);

}  // namespace tempter
