#include "judge/maze/cuts/flow.h"

#include <algorithm>

#include "judge/explain/outline/queries.h"

namespace tempter::cuts {

Flow::Flow(const Outline& outline, const Node& search)
    : search_(search), on_the_way_{&search}, leads_(outline.nodes().size()) {
  for (std::size_t known = 0; known != on_the_way_.size();) {
    known = on_the_way_.size();
    mark(outline.root());
  }
}

bool Flow::mark(const Node& node) {
  bool leads = node.is(NodeKind::Call) && is_on_the_way(node.callee);
  for (const Node* child : node.children) leads = mark(*child) || leads;
  if (node.is(NodeKind::Function)) {
    if (leads) on_the_way_.insert(&node);
    leads = false;
  }
  leads_[static_cast<std::size_t>(node.id)] = leads;
  return leads;
}

void Flow::add_writes(const Node& node, std::set<const Node*>& entered,
                      std::set<const Variable*>& written) const {
  if (node.is(NodeKind::Declarator) || is_written(node)) {
    written.insert(node.variable);
    written.insert(root_variable(node));
  }
  if (node.is(NodeKind::Call) && node.callee != nullptr && node.callee != &search_ &&
      entered.insert(node.callee).second) {
    add_writes(body_of(*node.callee), entered, written);
  }
  for (const Node* child : node.children) {
    if (!child->is(NodeKind::Function)) add_writes(*child, entered, written);
  }
}

std::set<const Variable*> Flow::written_in(const Node& node) const {
  std::set<const Node*> entered;
  std::set<const Variable*> written;
  add_writes(node, entered, written);
  written.erase(nullptr);
  return written;
}

bool is_jump(const Node& statement) {
  return statement.is(NodeKind::Return) || statement.is(NodeKind::Break) ||
         statement.is(NodeKind::Continue) || statement.is(NodeKind::OtherStatement, "goto") ||
         statement.is(NodeKind::OtherStatement, "throw");
}

bool falls_through(const Node& statement) {
  if (statement.is(NodeKind::If))
    return falls_through(statement.child(1)) || falls_through(statement.child(2));
  if (!statement.is(NodeKind::Block)) return !is_jump(statement);
  return std::ranges::all_of(statement.children,
                             [](const Node* part) { return falls_through(*part); });
}

const Node& starting_point(const Outline& outline, const Node& call) {
  std::set<const Node*> passed;
  for (const Node* inner = &call;;) {
    const Node* function = enclosing(*inner, NodeKind::Function);
    if (function == nullptr) return outline.root();
    passed.insert(function);
    const auto caller = std::ranges::find_if(outline.nodes(), [&](const Node& node) {
      return node.callee == function && !passed.contains(enclosing(node, NodeKind::Function));
    });
    if (caller == outline.nodes().end()) return *function;
    inner = &*caller;
  }
}

const Node* argument_for(const Node& call, std::size_t index) {
  // The first child is the object, which Python passes as `self`.
  const std::vector<const Variable*> parameters = parameters_of(*call.callee);
  const bool passes_object =
      !parameters.empty() && parameters[0] != nullptr && parameters[0]->name == "self" &&
      parameters[0]->type.kind == TypeKind::Unknown && !call.child(0).is(NodeKind::Empty);
  const std::size_t child = index + (passes_object ? 0 : 1);
  return child < call.children.size() ? call.children[child] : nullptr;
}

}  // namespace tempter::cuts
