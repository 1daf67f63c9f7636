// What javac demands of variables, which a traced or switched copy of a program must still meet.
#pragma once

#include <string_view>
#include <vector>

#include "judge/explain/outline/outline.h"

namespace tempter {

/// A local variable that a lambda or an inner class uses, and that may therefore be set only once.
bool is_captured(const Variable& variable);

/// Whether `code`, put at `place`, would assign to a captured variable, or count it up or down.
bool changes_captured_variable(const Outline& outline, const Node& place, std::string_view code);

/// Whether `node` holds the assignment that gives a captured variable its one value, but not the
/// declaration. A way round `node` would leave the variable without a value.
bool sets_captured_variable(const Outline& outline, const Node& node);

/// What to append to a Declarator without a value, such as "=0", so that the variable can be read
/// on every path. Empty for any other node.
std::string_view java_first_value(const Node& node);

/// The word `final` of each variable that gets its value later, as in a constructor.
std::vector<Range> finals_without_value(const Outline& outline);

}  // namespace tempter
