// Code that is missing from a row of its kind, such as the fourth of four moves.
#include <fmt/core.h>

#include "base/scan.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

/// `code` with each `x + 1` as `x - 1`, for each variable x in turn, and the other way round.
std::vector<std::string> mirror_images(const EditList& list, const Node& code) {
  std::vector<std::string> images;
  for (const Node* part : subtree(code)) {
    const std::optional<Range> sign = operator_range(list.outline(), *part);
    if (!sign || !part->is(NodeKind::Binary) || binding_of(*part) != binding_of("+") ||
        !part->child(1).is(NodeKind::Number)) {
      continue;
    }
    std::string mirrored = list.text(*part);
    mirrored[sign->begin - part->range.begin] = part->text == "+" ? '-' : '+';
    std::string image = unindented(list.outline(), code);
    replace_all(image, list.text(*part), mirrored);
    if (std::ranges::count(images, image) == 0) images.push_back(std::move(image));
  }
  return images;
}

/// A term like `term`, which is one of several joined by && or ||.
void add_mirrored_term(EditList& list, const Node& term) {
  const std::string joint(list.spelling().written(term.parent->text));
  for (const std::string& image : mirror_images(list, term)) {
    if (has_text(list.outline().source(), image)) continue;
    list.add({EditKind::AddTerm,
              3,
              {replacing(term, fmt::format("{} {} {}", list.text(term), joint, image))},
              "",
              image});
  }
}

void add_mirrored_statement(EditList& list, const Node& statement) {
  if (statement.is(NodeKind::Loop) || statement.is(NodeKind::Declaration)) return;
  for (const std::string& image : mirror_images(list, statement)) {
    if (!has_text(list.outline().source(), image)) {
      list.insert(EditKind::AddStatement, 3.5, behind(statement, image));
    }
  }
}

/// `y < 0` beside `x < 0`, in a condition that tests y in some other way.
void add_twin_terms(EditList& list, const Node& term) {
  const Node* chain = term.parent;
  while (chain->parent->is(NodeKind::Binary, chain->text)) chain = chain->parent;
  const std::string rest = list.text({term.child(0).range.end, term.range.end});
  const std::string gap =
      list.style().spaced(fmt::format("a {} a", list.spelling().written(chain->text)));
  for (const Node* other : subtree(*chain)) {
    if (!is_comparison(*other) || other->child(0).type.kind != term.child(0).type.kind) continue;
    const std::string twin = list.operand(other->child(0), term.text) + rest;
    if (other->child(0).value || has_text(list.text(*chain), twin)) continue;
    list.add({EditKind::AddTerm,
              3,
              {replacing(term, list.text(term) + gap.substr(1, gap.size() - 2) + twin)},
              "",
              twin});
  }
}

}  // namespace

bool calls_itself(const Node& code) {
  const Node* function = enclosing(code, NodeKind::Function);
  return function != nullptr && std::ranges::any_of(subtree(code), [&](const Node* part) {
           return part->callee == function;
         });
}

void add_sibling_edits(EditList& list) {
  for (const Node& node : list.outline().nodes()) {
    if (!node.has_own_text || node.parent == nullptr) continue;
    if (node.parent->is(NodeKind::Binary) && is_logical(*node.parent)) {
      if (node.is(NodeKind::Call)) add_mirrored_term(list, node);
      if (is_comparison(node) && node.child(0).range.begin == node.range.begin)
        add_twin_terms(list, node);
    }
    if (is_listed(node) && falls_through(node) && calls_itself(node))
      add_mirrored_statement(list, node);
  }
}

}  // namespace tempter
