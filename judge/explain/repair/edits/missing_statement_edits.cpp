// A statement that is plainly missing: a value for a variable that never gets one that matters, a
// read for an array that is never filled, an answer in a branch that gives none.
#include <fmt/core.h>

#include <set>

#include "base/scan.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

/// It is read, and holds the same constant throughout.
bool never_changes(const EditList& list, const Variable& variable) {
  if (variable.is_constant || variable.storage == Storage::Parameter ||
      variable.scope->is(NodeKind::Loop) || variable.storage == Storage::Field ||
      !(variable.type.is_whole() || is_number(list.outline(), variable))) {
    return false;
  }
  std::set<std::int64_t> values;
  std::vector<const Node*> places = variable.uses;
  places.push_back(variable.declaration);
  bool is_read = false;
  for (const Node* place : places) {
    const Node* value = assigned_value(*place);
    if (value != nullptr ? !value->value : is_written(*place)) return false;
    if (value != nullptr) values.insert(value->value.value_or(0));
    is_read = is_read || (value == nullptr && place != variable.declaration);
  }
  return is_read && values.size() <= 1;
}

/// As the first statement of `body`, which may be empty.
void add_to_body(EditList& list, double cost, const Node& body, const std::string& code) {
  const std::vector<const Node*> statements = statements_in(body);
  if (statements.empty() && body.is(NodeKind::Block)) {
    const std::string& source = list.outline().source();
    const std::string indent(indentation_at(source, body.range.end - 1));
    const std::string block =
        fmt::format("{{\n{0}{1}{2}\n{0}}}", indent, list.style().indent, code);
    list.add({EditKind::AddStatement, cost - 1, {replacing(body, block)}, "", code});
  } else if (statements.size() == 1 && statements[0]->is(NodeKind::OtherStatement, "pass")) {
    list.add({EditKind::AddStatement, cost - 1, {replacing(*statements[0], code)}, "", code});
  } else {
    list.insert(EditKind::AddStatement, cost, at_start_of(body, code));
  }
}

std::vector<std::string> counters_around(const Node& node) {
  std::vector<std::string> names;
  for (const Node* loop = loop_around(node); loop != nullptr; loop = loop_around(*loop)) {
    for (const Node* part : subtree(loop->child(0))) {
      if (part->variable == nullptr) continue;
      names.push_back(part->variable->name);
      break;
    }
  }
  return names;
}

void add_values(EditList& list, const Variable& variable, const Node& body) {
  const auto offer = [&](double cost, const std::string& change) {
    add_to_body(list, cost, body, list.statement(variable.name + change));
  };
  if (variable.type.kind == TypeKind::Bool || !list.rules().declares_types) {
    offer(2.8, fmt::format(" = {}", list.spelling().yes));
    offer(3, fmt::format(" = {}", list.spelling().no));
    if (list.rules().declares_types) return;
  }
  offer(2.9, " = 1");
  offer(3, std::string(list.spelling().increment));
  for (const std::string& counter : counters_around(body)) offer(2.8, " = " + counter);
}

/// An array of characters that is looked at and never filled.
void add_read(EditList& list, const Variable& array) {
  if (!list.rules().is_c_family || array.type.element != TypeKind::Char) return;
  for (const Node* use : array.uses) {
    const Node* element = use;
    while (element->parent->is(NodeKind::Index)) element = element->parent;
    const Node* statement = statement_of(*use);
    if (element->type.kind != TypeKind::Char || loop_around(*use) == nullptr) continue;
    const bool has_streams = has_text(list.outline().source(), "cin");
    const std::string code = has_streams ? "cin >> " + list.text(*element)
                                         : "scanf(\" %c\", &" + list.text(*element) + ")";
    list.insert(EditKind::AddStatement, 3, before(*statement, list.statement(code)));
  }
}

bool does_nothing_but_leave(const Node& body) {
  return !body.is(NodeKind::Empty) &&
         std::ranges::all_of(statements_in(body), [](const Node* statement) {
           return !falls_through(*statement) || statement->is(NodeKind::OtherStatement, "pass");
         });
}

/// `if (found) puts("YES");` gets an `else` with another answer.
void add_else(EditList& list, const Node& print, const std::string& code) {
  const Node* branch = print.parent->is(NodeKind::Block) ? print.parent : &print;
  const Node& test = *branch->parent;
  if (!test.is(NodeKind::If) || &test.child(1) != branch || !test.child(2).is(NodeKind::Empty) ||
      !is_listed(test))
    return;
  const std::string& source = list.outline().source();
  const std::string outer(indentation_at(source, test.range.begin));
  const std::string gap =
      begins_line(source, print.range.begin) ? "\n" + outer + list.style().indent : " ";
  const std::string added = std::string(list.spelling().else_word) + gap + code;
  list.add({EditKind::AddStatement,
            2.6,
            {replacing(test, fmt::format("{}\n{}{}", list.text(test), outer, added))},
            "",
            added});
}

/// A branch that ends a case without an answer prints one, as `print` does.
void add_answers(EditList& list, const Node& print, const std::set<std::string_view>& words) {
  std::set<std::string> codes{list.text(print)};
  for (const std::string_view word : words) {
    std::string code = list.text(print);
    for (const std::string_view other : words) replace_all(code, other, word);
    if (codes.insert(code).second) add_else(list, print, code);
  }
  for (const Node& body : list.outline().nodes()) {
    if (body.parent == nullptr || !body.parent->is(NodeKind::If) || !is_statement(body) ||
        enclosing(print, NodeKind::Function) != enclosing(body, NodeKind::Function) ||
        !does_nothing_but_leave(body) || !can_stand_at(list.outline(), print, body)) {
      continue;
    }
    for (const std::string& code : codes) add_to_body(list, 2.6, body, code);
  }
}

/// Without `global` or `nonlocal`, a Python function that assigns to a name has a variable of its
/// own.
void add_outer_scope(EditList& list, const Variable& own) {
  if (own.storage != Storage::Local || !own.scope->is(NodeKind::Function)) return;
  for (const Variable& outer : list.outline().variables()) {
    if (&outer == &own || outer.name != own.name || !is_within(*own.scope, *outer.scope)) continue;
    const char* word = outer.scope->is(NodeKind::Function) ? "nonlocal " : "global ";
    list.insert(EditKind::AddStatement, 2, at_start_of(body_of(*own.scope), word + own.name));
  }
}

}  // namespace

void add_missing_statement_edits(EditList& list, const Test& example) {
  for (const Node& node : list.outline().nodes()) {
    if (is_print(list.outline(), node)) add_answers(list, node, words_in(example));
  }
  for (const Variable& variable : list.outline().variables()) {
    if (variable.type.kind == TypeKind::Array && !is_read_into(variable)) add_read(list, variable);
    if (!list.rules().declares_types) add_outer_scope(list, variable);
    if (!never_changes(list, variable)) continue;
    for (const Node& node : list.outline().nodes()) {
      if (!node.is(NodeKind::If) ||
          std::ranges::count(visible_at(list.outline(), node), &variable) == 0) {
        continue;
      }
      add_values(list, variable, node.child(1));
      if (!node.child(2).is(NodeKind::Empty) && !node.child(2).is(NodeKind::If)) {
        add_values(list, variable, node.child(2));
      }
    }
  }
}

}  // namespace tempter
