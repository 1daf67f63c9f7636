// What a program has, and makes no use of, shows what it lacks: a function that nothing calls, a
// table that a formula leaves out, the statements that a `continue` jumps over.
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/scan.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

constexpr std::size_t kMostCallsOfAFunction = 120;
constexpr std::size_t kMostUncalledFunctions = 3;
constexpr std::size_t kMostSkippedStatements = 3;

using ArgumentList = std::vector<std::string>;

/// Variables of the same names; or two that belong together, and then a count from 0 or 1.
std::vector<ArgumentList> argument_lists(const EditList& list, const Node& function,
                                         const Node& place) {
  const std::vector<const Variable*> parameters = parameters_of(function);
  const std::vector<const Variable*> visible = visible_at(list.outline(), place);
  ArgumentList namesakes;
  for (const Variable* parameter : parameters) {
    if (std::ranges::count(visible, parameter->name, &Variable::name) > 0)
      namesakes.push_back(parameter->name);
  }
  std::vector<ArgumentList> lists;
  if (namesakes.size() == parameters.size()) lists.push_back(namesakes);
  for (std::size_t at = 0; at < visible.size() && !parameters.empty() && parameters.size() <= 3;
       ++at) {
    const Variable& first = *visible[at];
    if (!are_alike(list, first, *parameters[0])) continue;
    if (parameters.size() == 1) lists.push_back({first.name});
    const auto next = std::ranges::find(visible, first.id + 1, &Variable::id);
    if (next == visible.end() || parameters.size() == 1 || !are_easily_confused(first, **next))
      continue;
    for (const char* count : {"0", "1"}) {
      lists.push_back({first.name, (*next)->name, count});
      lists.back().resize(parameters.size());
    }
  }
  return lists;
}

bool is_called_from_outside(const Outline& outline, const Node& function) {
  return std::ranges::any_of(outline.nodes(), [&](const Node& node) {
    return (node.is(NodeKind::Call) || node.is(NodeKind::Name)) && node.text == function.text &&
           !is_within(node, function);
  });
}

/// Its result is mostly needed by a test or a print, so the call goes before one.
void add_calls(EditList& list, const Node& function) {
  std::size_t added = 0;
  for (const Node& place : std::views::reverse(list.outline().nodes())) {
    const bool is_declared = place.id > function.id || list.rules().is_managed;
    if (!is_listed(place) || is_within(place, function) || !is_declared ||
        (!parameters_of(function).empty() && !place.is(NodeKind::If) &&
         !is_print(list.outline(), place)))
      continue;
    for (const ArgumentList& arguments : argument_lists(list, function, place)) {
      if (++added > kMostCallsOfAFunction) return;
      list.insert(EditKind::AddStatement, 2.4,
                  before(place, list.statement(fmt::format("{}({})", function.text,
                                                           fmt::join(arguments, ", ")))));
    }
  }
}

/// `dy[i]` for `dx[i]`, and `step[i][1]` for `step[i][0]`.
std::set<std::string> twins_of(const EditList& list, const Node& element) {
  std::set<std::string> twins;
  const Variable* table = root_variable(element);
  const Node& last = element.child(1);
  if (last.is(NodeKind::Number) && (last.value == 0 || last.value == 1)) {
    twins.insert(list.text({element.range.begin, last.range.begin}) +
                 (last.value == 0 ? "1" : "0") + list.text({last.range.end, element.range.end}));
  }
  for (const Variable& other : list.outline().variables()) {
    const bool is_unread =
        std::ranges::all_of(other.uses, [&](const Node* use) { return use == other.declaration; });
    if (table != nullptr && element.child(0).is(NodeKind::Name) && is_unread &&
        are_easily_confused(*table, other))
      twins.insert(other.name + list.text({element.child(0).range.end, element.range.end}));
  }
  return twins;
}

/// `x` beside `y + dy[i]`, in the same block.
void add_twin_offsets(EditList& list, const Node& sum) {
  const Node* statement = statement_of(sum);
  if (statement == nullptr || !sum.child(1).is(NodeKind::Index) || !sum.child(1).has_own_text)
    return;
  const std::string sign = list.style().spaced(fmt::format("a {} a", sum.text));
  for (const std::string& twin : twins_of(list, sum.child(1))) {
    for (const Node* other : subtree(*statement->parent)) {
      const bool is_alike = other->kind == sum.child(0).kind &&
                            other->parent->kind == sum.parent->kind && !is_written(*other) &&
                            other != &sum.child(0);
      if (!is_alike || std::abs(other->line - sum.line) > 1) continue;
      const std::string term = sign.substr(1, sign.size() - 2) + twin;
      list.add({EditKind::AddTerm,
                2,
                {replacing(*other, list.text(*other) + term)},
                "",
                std::string(trimmed(term))});
    }
  }
}

/// The end of a loop's body mostly prepares the next round, as by reading the next case.
void add_skipped_statements(EditList& list, const Node& jump) {
  const Node* loop = loop_around(jump);
  if (loop == nullptr) return;
  std::string code;
  std::size_t count = 0;
  const std::vector<const Node*> statements = statements_in(body_of(*loop));
  for (const Node* last : std::views::reverse(statements)) {
    if (!last->is(NodeKind::ExpressionStatement) || last->id < jump.id ||
        ++count > kMostSkippedStatements || !can_stand_at(list.outline(), *last, jump))
      return;
    code.insert(0, list.text(*last) + (code.empty() ? "" : "\n"));
    list.insert(EditKind::AddStatement, 2.2, before(jump, code));
  }
}

}  // namespace

void add_unused_code_edits(EditList& list) {
  std::vector<const Node*> uncalled;
  for (const Node& node : list.outline().nodes()) {
    if (node.is(NodeKind::Continue) && is_listed(node)) add_skipped_statements(list, node);
    if (node.is(NodeKind::Binary, "+") || node.is(NodeKind::Binary, "-"))
      add_twin_offsets(list, node);
    if (node.is(NodeKind::Function) && !node.text.empty() && node.text != "main" &&
        node.text != "<init>" && uncalled.size() <= kMostUncalledFunctions &&
        !is_called_from_outside(list.outline(), node))
      uncalled.push_back(&node);
  }
  // More of them are a library that the author takes along to every problem.
  if (uncalled.size() > kMostUncalledFunctions) return;
  for (const Node* function : uncalled) add_calls(list, *function);
}

}  // namespace tempter
