#include "judge/maze/walk/test_inputs.h"

#include <algorithm>
#include <set>

#include "judge/explain/outline/queries.h"
#include "judge/explain/trace/decisions.h"

namespace tempter {
namespace {

/// `a % 2` or `a & 1`, and also `a & 1 == 0`, in which the comparison is made first. Not the "&"
/// between two conditions.
bool takes_lowest_bit(const Node& node) {
  if (node.is(NodeKind::Binary, "%")) return node.child(1).value == 2;
  const auto is_bit = [](const Node* side) { return side->value == 0 || side->value == 1; };
  return node.is(NodeKind::Binary, "&") && std::ranges::any_of(node.children, is_bit);
}

class InputCollector {
 public:
  InputCollector(const WatchList& watched, const Roles& roles) : watched_(watched), roles_(roles) {}

  /// `helper` is the function that `node` is in, if that was reached through a call.
  void collect(const Node& node, const Node* helper) {
    if (node.value || !seen_.insert(&node).second) return;
    if (const Slot* slot = watched_.slot_of(node)) {
      if (!take_slot(*slot, helper)) inputs.has_unknown = true;
      if (!node.is(NodeKind::Declarator)) return;
    }
    if (const Array* array = watched_.array_of(node)) {
      take_element(node, *array, helper);
      return;
    }
    const bool is_size = node.text == "length" || node.text == "size" || node.text == "len";
    if (is_size && node.callee == nullptr &&
        (node.is(NodeKind::Call) || node.is(NodeKind::Member))) {
      inputs.reads_size = true;
      return;
    }
    if (node.is(NodeKind::Call)) take_call(node);
    if (node.is(NodeKind::Name) && node.variable != nullptr) take_record(*node.variable, helper);
    const bool is_opaque = node.is(NodeKind::Index) || node.is(NodeKind::Unary, "*") ||
                           node.is(NodeKind::Binary, "in") || node.is(NodeKind::Binary, "not in");
    inputs.has_unknown = inputs.has_unknown || is_opaque;
    inputs.takes_parity = inputs.takes_parity || takes_lowest_bit(node);
    for (const Node* child : node.children) collect(*child, helper);
  }

  TestInputs inputs;

 private:
  static bool belongs_to(const Variable& variable, const Node* helper) {
    return helper != nullptr && is_within(*variable.scope, *helper);
  }

  /// False if nothing is known of it.
  bool take_slot(const Slot& slot, const Node* helper) {
    if (belongs_to(*slot.variable, helper)) return true;
    if (std::ranges::count(inputs.slots, &slot) > 0) return true;
    inputs.slots.push_back(&slot);
    if (const Role* role = roles_.role_of(&slot)) {
      inputs.roles.push_back(role);
      return true;
    }
    if (roles_.flag && roles_.flag->slot == &slot) return inputs.reads_flag = true;
    if (slot.variable->storage == Storage::Parameter) return take_arguments(slot);
    std::vector<const Node*> values;
    for (const Node* writer : writers_of(watched_, slot)) values.push_back(assigned_value(*writer));
    // `int spare = 0;` before the real value makes it no less a temporary.
    if (values.size() == 2 && values[0] != nullptr && values[0]->value)
      values.erase(values.begin());
    if (values.size() != 1 || values[0] == nullptr) return false;
    // One that is set under a condition, such as the door's row, depends on that too.
    if (values[0]->value || enclosing(*values[0], NodeKind::Loop) != nullptr) {
      const Node* guard = enclosing(*values[0], NodeKind::If);
      if (guard != nullptr && !is_within(*slot.variable->scope, *guard)) return false;
    }
    const std::size_t known = inputs.definitions.size();
    inputs.definitions.push_back(values[0]);
    collect(*values[0], nullptr);
    forget_if_right(*values[0], known);
    return true;
  }

  /// `known` is how many definitions there were before those of `value`.
  void forget_if_right(const Node& value, std::size_t known) {
    inputs.is_computed = true;
    if (std::ranges::count(roles_.right_values, &value) > 0) inputs.definitions.resize(known);
  }

  /// For a test that stands in a helper: what the search passes to it.
  bool take_arguments(const Slot& slot) {
    const Node& function = *slot.variable->scope;
    if (&function == roles_.search) return false;
    const std::vector<const Variable*> parameters = parameters_of(function);
    const auto position =
        static_cast<std::size_t>(std::ranges::find(parameters, slot.variable) - parameters.begin());
    bool is_called = false;
    for (const Node& call : watched_.outline().nodes()) {
      // Python's `self` is a parameter, and stands before the dot.
      const std::size_t from_end = parameters.size() - position;
      if (call.callee != &function || from_end > call.children.size()) continue;
      is_called = true;
      collect(call.child(call.children.size() - from_end), nullptr);
    }
    return is_called;
  }

  void take_record(const Variable& variable, const Node* helper) {
    for (const Slot& slot : watched_.slots()) {
      if (slot.variable == &variable && !take_slot(slot, helper)) inputs.has_unknown = true;
    }
  }

  void take_element(const Node& node, const Array& array, const Node* helper) {
    if ((roles_.grid && roles_.grid->array == &array) ||
        (roles_.marks && roles_.marks->array == &array)) {
      inputs.reads_cells = true;
      return;
    }
    // A table of moves is a constant, and its subscript only counts through it.
    const bool is_table =
        only_value(*array.variable) != nullptr && only_value(*array.variable)->is(NodeKind::List);
    if (is_table) return;
    inputs.has_unknown = true;
    for (const Node* subscript : element_subscripts(node)) collect(*subscript, helper);
  }

  void take_call(const Node& call) {
    if (call.callee == nullptr || call.callee == roles_.search) {
      const bool is_pure = call.text.ends_with("abs") || call.text == "min" || call.text == "max" ||
                           call.text == "int";
      inputs.has_unknown = inputs.has_unknown || !is_pure;
      inputs.is_computed = true;
      return;
    }
    const std::size_t known = inputs.definitions.size();
    for (const Node* part : subtree(*call.callee)) {
      if (is_statement(*part) && !part->is(NodeKind::Block)) inputs.definitions.push_back(part);
    }
    collect(body_of(*call.callee), call.callee);
    forget_if_right(call, known);
  }

  const WatchList& watched_;
  const Roles& roles_;
  std::set<const Node*> seen_;
};

}  // namespace

bool TestInputs::has_any(std::initializer_list<Quantity> quantities) const {
  return std::ranges::any_of(
      roles, [&](const Role* role) { return std::ranges::count(quantities, role->quantity) > 0; });
}

bool TestInputs::is_bounds_test() const {
  using enum Quantity;
  return !reads_cells && !reads_flag && has_any({Row, Col, Index, NextRow, NextCol, NextIndex}) &&
         !has_any(
             {Time, Steps, StepsLeft, StartRow, StartCol, StartIndex, DoorRow, DoorCol, DoorIndex});
}

TestInputs inputs_of(const Node& condition, const WatchList& watched, const Roles& roles) {
  InputCollector collector(watched, roles);
  collector.collect(condition, nullptr);
  return std::move(collector.inputs);
}

}  // namespace tempter
