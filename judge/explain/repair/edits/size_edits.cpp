// A larger array.
#include <fmt/core.h>

#include <set>

#include "judge/explain/repair/edits/generic_edits.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

struct Growth {
  std::int64_t factor;
  std::int64_t more;
  double cost;
};

/// Room for counting from 1 and for a border or a string's end; then for a bound that was misread;
/// then, in one dimension only, for an entry for each case of a long file.
constexpr std::array<Growth, 3> kGrowths{{{1, 2, 2}, {4, 0, 4}, {1000, 0, 6}}};
constexpr std::int64_t kLargestGrownSize = 1'000'000;
/// An array this long was meant to be plenty, so a little more would not help it.
constexpr std::int64_t kLongArray = 100;

/// The number that gives `size` its value: itself, a constant's initialiser or a macro's text.
std::optional<Change> written_size(const EditList& list, const Node& size) {
  if (size.variable != nullptr && size.variable->is_constant) {
    const Node* value = assigned_value(*size.variable->declaration);
    return value != nullptr ? written_size(list, *value) : std::nullopt;
  }
  if (!size.is(NodeKind::Number) || !size.has_own_text) return std::nullopt;
  if (!size.in_macro) return replacing(size, "");
  const std::string code = bare_code(list.outline().source());
  const std::string name = list.text(size);
  for (const std::size_t at : find_word(code, name)) {
    if (word_before(code, at) != "define") continue;
    const std::size_t begin = code.find_first_not_of(" \t(", at + name.size());
    const std::size_t end = code.find_first_not_of("0123456789", begin);
    if (begin < end) return Change{Action::Replace, nullptr, {begin, end}, ""};
  }
  return std::nullopt;
}

void add_growths(EditList& list, const Node& array, std::set<std::size_t>& done) {
  for (const Growth& growth : kGrowths) {
    const bool is_long = array.children.size() == 2 && array.child(1).value >= kLongArray;
    const bool is_vast = &growth == &kGrowths.back();
    if (is_vast ? array.children.size() > 2 : is_long) continue;
    Edit edit{EditKind::ArraySize, is_long ? kGrowths[0].cost : growth.cost};
    for (const Node* size : std::span(array.children).subspan(1)) {
      std::optional<Change> change = written_size(list, *size);
      const std::int64_t old = size->value.value_or(kLargestGrownSize);
      if (!change || old >= kLargestGrownSize) continue;
      const std::int64_t grown = std::min(kLargestGrownSize, old * growth.factor + growth.more);
      if (!edit.changes.empty() && edit.changes[0].range == change->range) continue;
      change->code = std::to_string(grown);
      if (edit.changes.empty()) {
        edit.before = list.text(change->range);
        edit.after = change->code;
      }
      edit.changes.push_back(std::move(*change));
    }
    if (edit.changes.empty()) return;
    // Arrays that share a constant share the edit.
    if (&growth == kGrowths.data() && !done.insert(edit.changes[0].range.begin).second) return;
    list.add(std::move(edit));
  }
}

/// `char row[m]`, whose size is known only when the program runs.
void add_room_for_one_more(EditList& list, const Node& array) {
  for (const Node* size : std::span(array.children).subspan(1)) {
    if (size->value || !size->has_own_text || size->is(NodeKind::Empty)) continue;
    const std::string code = list.style().spaced(list.operand(*size, "+") + " + 1");
    list.add({EditKind::ArraySize,
              kGrowths[0].cost,
              {{Action::Replace, nullptr, size->range, code}},
              list.text(*size),
              code});
  }
}

}  // namespace

void add_size_edits(EditList& list) {
  std::set<std::size_t> done;
  for (const Node& node : list.outline().nodes()) {
    const bool is_table = node.is(NodeKind::Declarator) && !node.children.empty() &&
                          node.child(0).is(NodeKind::List) && node.child(0).children.size() > 1;
    if ((node.is(NodeKind::Declarator) || node.is(NodeKind::Call, "new[]")) &&
        node.children.size() > 1 && !is_table) {
      add_growths(list, node, done);
      if (node.is(NodeKind::Declarator) && list.rules().is_c_family)
        add_room_for_one_more(list, node);
    }
  }
}

}  // namespace tempter
