// A variable gets its role from a few watched mazes. A proof may rest on that role only if the
// source shows that no other maze, and no earlier case, could give the variable another meaning.
#pragma once

#include "judge/maze/roles/roles.h"

namespace tempter::cuts {

/// Whether every write to the role's variable is a plain one, under no test but those that find a
/// cell of the maze, and a count begins afresh in each case.
bool keeps_its_role(const Role& role, const Roles& roles, const Outline& outline);

}  // namespace tempter::cuts
