// What a statement does on one side of a recursive call, undone on the other: `k--` for `k++`.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

/// `seen.remove(x)` for `seen.add(x)`, as a statement. Empty if it has no opposite.
std::string opposite_call(const EditList& list, const Node& call) {
  static const std::map<std::string, std::string> opposites{
      {"add", "remove"},   {"remove", "add"},         {"discard", "add"}, {"insert", "erase"},
      {"erase", "insert"}, {"push_back", "pop_back"}, {"append", "pop"},  {"push", "pop"}};
  const auto opposite = opposites.find(call.text);
  if (opposite == opposites.end() || call.child(0).is(NodeKind::Empty) || call.callee != nullptr) {
    return "";
  }
  const std::string rest = list.text({call.child(0).range.end, call.range.end});
  const std::size_t bracket = rest.find('(');
  if (bracket == std::string::npos) return "";
  return fmt::format("{}.{}{}{}", list.text(call.child(0)), opposite->second,
                     opposite->second.starts_with("pop") ? "()" : rest.substr(bracket),
                     list.spelling().statement_end);
}

/// Empty if `statement` has no opposite.
std::string undoing_of(const EditList& list, const Node& statement) {
  if (!is_listed(statement) || !statement.is(NodeKind::ExpressionStatement)) return "";
  const Node& done = statement.child(0);
  if (done.is(NodeKind::Call)) return opposite_call(list, done);
  if (done.is(NodeKind::Assignment, "^=")) return list.text(statement);
  const bool is_spelled_out = done.is(NodeKind::Assignment, "=") &&
                              done.child(1).is(NodeKind::Binary) &&
                              list.text(done.child(0)) == list.text(done.child(1).child(0));
  const Node& counting = is_spelled_out ? done.child(1) : done;
  const std::optional<Range> sign = operator_range(list.outline(), counting);
  const bool counts = counting.text.starts_with('+') || counting.text.starts_with('-');
  if (!sign || !counts || (!is_spelled_out && counting.text.size() != 2)) return "";
  std::string opposite = list.text(*sign);
  for (char& letter : opposite) letter = letter == '+' ? '-' : letter == '-' ? '+' : letter;
  return list.text({statement.range.begin, sign->begin}) + opposite +
         list.text({sign->end, statement.range.end});
}

void add_undoing(EditList& list, const Node& statement, const Node* previous) {
  const std::string code = undoing_of(list, statement);
  if (code.empty()) return;
  const std::string earlier = previous != nullptr ? undoing_of(list, *previous) : "";
  for (const Node* call : statement.parent->children) {
    if (!calls_itself(*call) || call == &statement) continue;
    if (call->range.begin < statement.range.begin) {
      list.insert(EditKind::AddStatement, 3, before(*call, code));
    } else if (falls_through(*call)) {
      list.insert(EditKind::AddStatement, 3, behind(*call, code));
      if (earlier.empty()) continue;
      // The row and the column of a move are forgotten together, and one alone mends nothing.
      list.insert(EditKind::AddStatement, 4, behind(*call, fmt::format("{}\n{}", code, earlier)));
    }
  }
}

}  // namespace

void add_undo_edits(EditList& list) {
  for (const Node& block : list.outline().nodes()) {
    if (!block.is(NodeKind::Block)) continue;
    const Node* previous = nullptr;
    for (const Node* statement : block.children) {
      add_undoing(list, *statement, std::exchange(previous, statement));
    }
  }
}

}  // namespace tempter
