#include "judge/explain/outline/unset_variables.h"

#include <algorithm>

#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

bool begins_unset(const Variable& variable) {
  return variable.storage == Storage::Local && !variable.is_reference &&
         (variable.type.is_whole() || variable.type.kind == TypeKind::Real) &&
         assigned_value(*variable.declaration) == nullptr &&
         variable.declaration->parent->is(NodeKind::Declaration);
}

bool takes_the_value(const Node& use) {
  const Node& user = *use.parent;
  if (user.is(NodeKind::Assignment, "=") && &user.child(0) == &use) {
    return std::ranges::count(subtree(user.child(1)), use.variable, &Node::variable) > 0;
  }
  return !is_written(use) || user.is(NodeKind::Assignment) || user.text == "++" ||
         user.text == "--";
}

}  // namespace

bool has_unset_variables(const Outline& outline) {
  return outline.rules().is_c_family && std::ranges::any_of(outline.variables(), begins_unset);
}

std::set<std::string> read_before_set(const Outline& outline) {
  std::set<std::string> names;
  for (const Variable& variable : outline.variables()) {
    const Node* function = enclosing(*variable.declaration, NodeKind::Function);
    if (function != nullptr && begins_unset(variable) && !variable.uses.empty() &&
        takes_the_value(*variable.uses[0]))
      names.insert(function->text + " " + variable.name);
  }
  return names;
}

}  // namespace tempter
