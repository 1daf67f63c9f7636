#include "judge/explain/outline/queries.h"

#include <algorithm>
#include <map>

#include "base/scan.h"

namespace tempter {
namespace {

std::size_t position_in_parent(const Node& node) {
  const std::vector<const Node*>& siblings = node.parent->children;
  return static_cast<std::size_t>(std::ranges::find(siblings, &node) - siblings.begin());
}

bool is_static_context(const Outline& outline, const Node& node) {
  const Node* function = enclosing(node, NodeKind::Function);
  if (function == nullptr) return true;
  const std::string_view heading =
      outline.text_of(*function).substr(0, body_of(*function).range.begin - function->range.begin);
  return has_text(heading, "static ");
}

bool can_name(const Outline& outline, const Variable& variable, const Node& node) {
  if (!is_within(node, *variable.scope)) return false;
  if (!outline.rules().declares_types) return !variable.scope->is(NodeKind::Class);
  if (variable.storage == Storage::Field) return !is_static_context(outline, node);
  return variable.scope->is(NodeKind::Class) ||
         (variable.declaration->id < node.id && !is_within(node, *variable.declaration));
}

}  // namespace

bool is_statement(const Node& node) {
  return node.kind >= NodeKind::Block && node.kind <= NodeKind::OtherStatement;
}

bool is_comparison(const Node& node) {
  const std::string& text = node.text;
  return node.is(NodeKind::Binary) && (text == "<" || text == "<=" || text == ">" || text == ">=" ||
                                       text == "==" || text == "!=");
}

bool is_logical(const Node& node) {
  return node.is(NodeKind::Binary, "&&") || node.is(NodeKind::Binary, "||") ||
         node.is(NodeKind::Unary, "!");
}

const Node* enclosing(const Node& node, NodeKind kind) {
  const Node* above = node.parent;
  while (above != nullptr && !above->is(kind)) above = above->parent;
  return above;
}

const Node* statement_of(const Node& node) {
  const Node* above = &node;
  while (above != nullptr && !is_statement(*above)) above = above->parent;
  return above;
}

bool is_within(const Node& node, const Node& outer) {
  const Node* above = &node;
  while (above != nullptr && above != &outer) above = above->parent;
  return above != nullptr;
}

std::vector<const Node*> subtree(const Node& node) {
  std::vector<const Node*> found;
  std::vector<const Node*> waiting{&node};
  while (!waiting.empty()) {
    const Node* next = waiting.back();
    waiting.pop_back();
    found.push_back(next);
    waiting.insert(waiting.end(), next->children.rbegin(), next->children.rend());
  }
  return found;
}

std::vector<const Variable*> parameters_of(const Node& function) {
  std::vector<const Variable*> parameters;
  for (const Node* child : function.children) {
    if (child->is(NodeKind::Declarator)) parameters.push_back(child->variable);
  }
  return parameters;
}

const Node* condition_of(const Node& node) {
  if (node.is(NodeKind::If) || node.is(NodeKind::Conditional)) return &node.child(0);
  const bool tests = node.is(NodeKind::Loop) && node.text != "each";
  return tests && !node.child(1).is(NodeKind::Empty) ? &node.child(1) : nullptr;
}

const Variable* root_variable(const Node& expression) {
  const Node* part = &expression;
  while (part->is(NodeKind::Index) || part->is(NodeKind::Member) ||
         part->is(NodeKind::Unary, "*")) {
    const Node& object = part->child(0);
    // `this.grid` and `Main.grid` are the variable `grid`.
    const bool is_own = object.children.empty() && object.variable == nullptr;
    if (part->is(NodeKind::Member) && is_own) break;
    part = &object;
  }
  return part->variable;
}

std::vector<const Node*> subscripts_of(const Node& element) {
  std::vector<const Node*> subscripts;
  for (const Node* part = &element; part->is(NodeKind::Index); part = &part->child(0)) {
    subscripts.insert(subscripts.begin(), &part->child(1));
  }
  return subscripts;
}

bool is_written(const Node& expression) {
  if (expression.parent == nullptr) return false;
  const Node& user = *expression.parent;
  const std::size_t position = position_in_parent(expression);
  switch (user.kind) {
    case NodeKind::Assignment:
      return position == 0;
    case NodeKind::Loop:
      return position == 0 && user.text == "each";
    case NodeKind::List:
      return is_written(user);
    case NodeKind::Unary:
      return user.text == "++" || user.text == "--" || user.text == "&";
    case NodeKind::Binary:
      return position == 1 && user.text == ">>" && user.type.kind == TypeKind::Record;
    case NodeKind::Call: {
      if (user.callee == nullptr || position == 0) return position > 0 && user.text == "swap";
      const std::vector<const Variable*> parameters = parameters_of(*user.callee);
      const Variable* given = position <= parameters.size() ? parameters[position - 1] : nullptr;
      return given != nullptr && given->is_reference && !given->is_constant;
    }
    default:
      return false;
  }
}

const Node* assigned_value(const Node& target) {
  if (target.is(NodeKind::Declarator)) {
    return target.child(0).is(NodeKind::Empty) ? nullptr : &target.child(0);
  }
  if (target.parent == nullptr) return nullptr;
  const Node& user = *target.parent;
  const std::size_t position = position_in_parent(target);
  if (user.is(NodeKind::Assignment, "=")) return position == 0 ? &user.child(1) : nullptr;
  const Node* values = user.is(NodeKind::List) ? assigned_value(user) : nullptr;
  const bool pairs_up = values != nullptr && values->is(NodeKind::List) &&
                        values->children.size() == user.children.size();
  return pairs_up ? &values->child(position) : nullptr;
}

const Node* only_value(const Variable& variable) {
  if (variable.storage == Storage::Parameter) return nullptr;
  std::vector<const Node*> targets;
  const Node& declaration = *variable.declaration;
  if (declaration.is(NodeKind::Declarator) && assigned_value(declaration) != nullptr) {
    targets.push_back(&declaration);
  }
  for (const Node* use : variable.uses) {
    if (is_written(*use)) targets.push_back(use);
  }
  return targets.size() == 1 ? assigned_value(*targets[0]) : nullptr;
}

std::vector<const Variable*> visible_at(const Outline& outline, const Node& node) {
  std::map<std::string_view, const Variable*> innermost;
  for (const Variable& variable : outline.variables()) {
    if (variable.name.empty() || !can_name(outline, variable, node)) continue;
    const Variable*& known = innermost[variable.name];
    if (known == nullptr || known->scope->id <= variable.scope->id) known = &variable;
  }
  std::vector<const Variable*> visible;
  visible.reserve(innermost.size());
  for (const auto& [name, variable] : innermost) visible.push_back(variable);
  std::ranges::sort(visible, {}, &Variable::id);
  return visible;
}

std::optional<Range> operator_range(const Outline& outline, const Node& node) {
  Range gap;
  if (node.is(NodeKind::Unary)) {
    const Range operand = node.child(0).range;
    gap = node.is_postfix ? Range{operand.end, node.range.end}
                          : Range{node.range.begin, operand.begin};
  } else if (node.is(NodeKind::Binary) || node.is(NodeKind::Assignment)) {
    gap = {node.child(0).range.end, node.child(1).range.begin};
  }
  if (gap.begin >= gap.end) return std::nullopt;
  const std::string_view written = trimmed(outline.spelling().written(node.text));
  const std::string_view between =
      std::string_view(outline.source()).substr(gap.begin, gap.end - gap.begin);
  const std::size_t at = between.find(written);
  // A second match means that one of them is in a comment.
  if (at == std::string_view::npos || at != between.rfind(written)) return std::nullopt;
  return Range{gap.begin + at, gap.begin + at + written.size()};
}

}  // namespace tempter
