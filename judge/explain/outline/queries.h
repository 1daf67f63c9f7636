// The questions that are asked of an outline again and again.
#pragma once

#include <optional>
#include <vector>

#include "judge/explain/outline/outline.h"

namespace tempter {

bool is_statement(const Node& node);
/// "<", "<=", ">", ">=", "==" or "!=".
bool is_comparison(const Node& node);
/// "&&", "||" or "!".
bool is_logical(const Node& node);

/// The nearest node of that kind above `node`, or null.
const Node* enclosing(const Node& node, NodeKind kind);
/// `node` itself if it is a statement, or else the nearest above it. May be null.
const Node* statement_of(const Node& node);
/// A node is within itself.
bool is_within(const Node& node, const Node& outer);
/// `node` and all below it, each before its children.
std::vector<const Node*> subtree(const Node& node);

/// Of a Function or a Loop.
inline const Node& body_of(const Node& node) { return *node.children.back(); }
std::vector<const Variable*> parameters_of(const Node& function);
/// What an If, a Conditional or a Loop other than "each" tests, or null.
const Node* condition_of(const Node& node);

/// The array of `grid[x][y]`, the object of `p.x`, or the variable of a Name. May be null.
const Variable* root_variable(const Node& expression);
/// The `x` and `y` of `grid[x][y]`.
std::vector<const Node*> subscripts_of(const Node& element);

/// Whether this expression is assigned to, counted up or down, read into, or has its address taken.
bool is_written(const Node& expression);
/// The expression that a Name or Declarator is given by `=`, also in Python's `a, b = 1, 2`.
const Node* assigned_value(const Node& target);
/// The value of a variable that is written in just one place, by `=`; otherwise null.
const Node* only_value(const Variable& variable);

/// The variables that a statement inserted before `node` could name. One may still lack a value.
std::vector<const Variable*> visible_at(const Outline& outline, const Node& node);

/// Where the operator of a Binary, Unary or Assignment is written. Nothing inside a macro.
std::optional<Range> operator_range(const Outline& outline, const Node& node);

}  // namespace tempter
