// Another variable, member or function.
#include <algorithm>

#include "base/scan.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

void add_other_variables(EditList& list, const Node& name) {
  const Variable& own = *name.variable;
  for (const Variable* other : visible_at(list.outline(), name)) {
    // C takes a truth value for a number without a word.
    const bool is_taken_for_number =
        list.rules().is_c_family && other->type.kind == TypeKind::Integer &&
        !other->type.is_unsigned && is_comparison(*name.parent) && own.type.kind == TypeKind::Bool;
    if (other == &own || !(is_taken_for_number || are_alike(list, own, *other))) continue;
    if (name.in_constant || (other->is_constant && is_written(name))) continue;
    list.replace(EditKind::Variable, are_easily_confused(own, *other) ? 2.5 : 3.5, name,
                 other->name);
  }
  const bool is_given = name.parent->is(NodeKind::Call) || is_comparison(*name.parent);
  if (is_given && is_number(list.outline(), own) && !is_written(name)) {
    for (const char* number : {"0", "1"}) list.replace(EditKind::Constant, 5.5, name, number);
  }
}

/// A bound or a first value that was written as a number.
void add_variables_for_number(EditList& list, const Node& number) {
  if (!is_comparison(*number.parent) && number.parent->callee == nullptr) return;
  if (list.rules().declares_types && number.type.kind != TypeKind::Integer) return;
  for (const Variable* other : visible_at(list.outline(), number)) {
    if (is_number(list.outline(), *other)) list.replace(EditKind::Variable, 5, number, other->name);
  }
}

void add_other_members(EditList& list, const Node& member) {
  const Range name{member.range.end - member.text.size(), member.range.end};
  if (list.text(name) != member.text) return;
  const auto offer = [&](const std::string& other) {
    list.replace(EditKind::Variable, 2.5, member,
                 list.text({member.range.begin, name.begin}) + other);
  };
  if (member.variable == nullptr) {
    if (member.text == "first") offer("second");
    if (member.text == "second") offer("first");
    return;
  }
  for (const Variable& other : list.outline().variables()) {
    if (other.scope == member.variable->scope && are_alike(list, other, *member.variable)) {
      offer(other.name);
    }
  }
}

bool is_element(const Node& node) {
  return node.is(NodeKind::Index) && node.has_own_text &&
         (!node.parent->is(NodeKind::Index) || &node.parent->child(0) != &node);
}

/// Another element of the same array that the function names, as `seen[x][y]` for `seen[nx][ny]`.
void add_other_elements(EditList& list, const Node& element) {
  const Node* function = enclosing(element, NodeKind::Function);
  if (function == nullptr || root_variable(element) == nullptr) return;
  for (const Node* other : subtree(*function)) {
    if (is_element(*other) && root_variable(*other) == root_variable(element) &&
        subscripts_of(*other).size() == subscripts_of(element).size() &&
        can_stand_at(list.outline(), *other, element)) {
      list.replace(EditKind::Rewrite, 3.6, element, list.text(*other));
    }
  }
}

void add_sibling_calls(EditList& list, const Node& call) {
  static const std::vector<std::vector<std::string_view>> families{{"front", "back"},
                                                                   {"min", "max"},
                                                                   {"push_back", "push_front"},
                                                                   {"pop_back", "pop_front"},
                                                                   {"pop", "popleft"},
                                                                   {"append", "appendleft"},
                                                                   {"print", "println"},
                                                                   {"printf", "puts"},
                                                                   {"next", "nextLine"},
                                                                   {"any", "all"},
                                                                   {"add", "remove"},
                                                                   {"add", "discard"},

                                                                   {"floor", "ceil"},
                                                                   {"read", "readline"},
                                                                   {"pollFirst", "pollLast"},
                                                                   {"peek", "poll"},
                                                                   {"set", "reset"},
                                                                   {"lower_bound", "upper_bound"},
                                                                   {"indexOf", "lastIndexOf"}};
  const std::size_t from =
      call.child(0).is(NodeKind::Empty) ? call.range.begin : call.child(0).range.end;
  const std::size_t at = list.outline().source().find(call.text, from);
  if (call.text.empty() || at >= call.range.end || call.in_macro) return;
  const auto offer = [&](std::string_view other, double cost) {
    list.replace(EditKind::SiblingCall, cost, call,
                 list.text({call.range.begin, at}).append(other) +
                     list.text({at + call.text.size(), call.range.end}));
  };
  for (const auto& family : families) {
    if (call.callee != nullptr || std::ranges::count(family, call.text) == 0) continue;
    if (call.text == "printf" && (call.children.size() != 2 || !list.rules().is_c_family)) continue;
    if (family[1].ends_with("_front") && !has_text(list.outline().source(), "deque<")) continue;
    for (const std::string_view other : family) offer(other, 2.5);
  }
  for (const Node& other : list.outline().nodes()) {
    if (call.callee != nullptr && other.is(NodeKind::Function) && other.text != "main" &&
        !other.text.empty() && other.parent == call.callee->parent &&
        other.children.size() == call.callee->children.size() &&
        other.type.kind == call.callee->type.kind) {
      offer(other.text, 4);
    }
  }
  if (call.text == "memset" && call.children.size() == 4) {
    list.replace(EditKind::Rewrite, 2, call.child(3), "sizeof(" + list.text(call.child(1)) + ")");
  }
}

}  // namespace

bool are_alike(const Type& one, const Type& other) {
  return one.kind == other.kind && one.element == other.element && one.record == other.record &&
         one.is_unsigned == other.is_unsigned && one.sizes.size() == other.sizes.size();
}

bool are_alike(const EditList& list, const Variable& one, const Variable& other) {
  if (!list.rules().declares_types) {
    return is_number(list.outline(), one) == is_number(list.outline(), other);
  }
  // Of a library's types the outline knows too little to tell one from another.
  const bool is_known = one.type.kind != TypeKind::Unknown &&
                        (one.type.kind != TypeKind::Record || !one.type.record.empty());
  // The outline calls a string and a vector arrays too.
  const auto family_of = [&](const Variable& variable) {
    const Node& declarator = *variable.declaration;
    const std::size_t begin =
        variable.storage == Storage::Parameter
            ? list.outline().source().find_last_of("(,", declarator.range.begin) + 1
            : declarator.parent->range.begin;
    const std::string text =
        list.text({std::min(begin, declarator.range.end), declarator.range.end});
    const std::string_view type = std::string_view(text).substr(0, text.find_first_of("=,["));
    return std::pair(has_text(type, "tring"), has_text(type, "<"));
  };
  return is_known && are_alike(one.type, other.type) &&
         (one.type.is_whole() || family_of(one) == family_of(other));
}

bool are_easily_confused(const Variable& one, const Variable& other) {
  const int apart = std::abs(one.id - other.id);
  if (apart == 1 && one.declaration->line == other.declaration->line) return true;
  if (one.name.size() != other.name.size() || one.name.size() < 2) {
    return one.name.ends_with(other.name) || other.name.ends_with(one.name) ||
           (apart == 1 && one.name.size() == other.name.size());
  }
  std::size_t different = 0;
  for (std::size_t at = 0; at < one.name.size(); ++at) different += one.name[at] != other.name[at];
  return different == 1;
}

void add_name_edits(EditList& list) {
  for (const Node& node : list.outline().nodes()) {
    if (!node.has_own_text || node.parent == nullptr) continue;
    if (node.is(NodeKind::Name) && node.variable != nullptr) add_other_variables(list, node);
    if (node.is(NodeKind::Number) && !node.in_constant) add_variables_for_number(list, node);
    if (node.is(NodeKind::Member)) add_other_members(list, node);
    if (is_element(node)) add_other_elements(list, node);
    if (node.is(NodeKind::Call)) add_sibling_calls(list, node);
  }
}

}  // namespace tempter
