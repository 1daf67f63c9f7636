#include "judge/explain/repair/run/sites.h"

#include <algorithm>

#include "base/scan.h"
#include "judge/explain/repair/edits/edit_list.h"

namespace tempter {
namespace {

/// The variable whose first value `node` is a part of.
const Variable* initialised_by(const Node& node) {
  const Node* declarator = enclosing(node, NodeKind::Declarator);
  return declarator != nullptr && is_within(node, declarator->child(0)) ? declarator->variable
                                                                        : nullptr;
}

/// C++ and Java can compute a first value when the program starts, unless it is needed as a size.
bool may_be_computed(const Outline& outline, const Node& node) {
  const Variable* variable = initialised_by(node);
  return variable != nullptr && outline.rules().computes_constants &&
         (!variable->is_constant || variable->type.kind == TypeKind::Array) &&
         !has_text(outline.text_of(*variable->declaration->parent), "constexpr");
}

bool is_in_loop_head(const Node& expression) {
  const Node* part =
      expression.parent->is(NodeKind::ExpressionStatement) ? expression.parent : &expression;
  const Node& loop = *part->parent;
  return loop.is(NodeKind::Loop, "for") && (part == &loop.child(0) || part == &loop.child(2));
}

std::optional<SiteKind> kind_of_site(const Outline& outline, const Node& node) {
  if (!node.has_own_text || node.is(NodeKind::Declarator) || node.is(NodeKind::List) ||
      node.is(NodeKind::Declaration) || node.is(NodeKind::Function)) {
    return std::nullopt;
  }
  if (is_statement(node)) {
    const bool stands_alone = is_listed(node) || node.is(NodeKind::Block);
    return stands_alone ? std::optional(SiteKind::Statement) : std::nullopt;
  }
  const Node& parent = *node.parent;
  if (is_condition(node)) return SiteKind::Condition;
  if (is_in_loop_head(node)) return SiteKind::Effect;
  if (parent.is(NodeKind::ExpressionStatement) || is_written(node)) return std::nullopt;
  if (parent.is(NodeKind::Declarator)) {
    const Type& type = parent.variable->type;
    const bool is_c_array = !outline.rules().is_managed && type.kind == TypeKind::Array &&
                            !type.sizes.empty() && type.sizes[0] != 0;
    return is_c_array ? std::nullopt : std::optional(SiteKind::Value);
  }
  const bool is_value =
      node.type.is_whole() || node.type.kind == TypeKind::Real || node.is(NodeKind::Text);
  return is_value ? std::optional(SiteKind::Value) : std::nullopt;
}

std::optional<Site> site_of_replacement(const Outline& outline, const Change& change) {
  const Node* node = change.node;
  if (node->in_constant && !may_be_computed(outline, *node)) {
    const Variable* table = initialised_by(*node);
    const bool is_entry = !outline.rules().computes_constants && node->parent->is(NodeKind::List) &&
                          node->value && table != nullptr && table->storage == Storage::Global &&
                          enclosing(*node, NodeKind::Function) == nullptr;
    return is_entry ? std::optional(Site{SiteKind::TableEntry, node}) : std::nullopt;
  }
  for (; node->parent != nullptr; node = node->parent) {
    if (const auto kind = kind_of_site(outline, *node); kind && node->range.holds(change.range)) {
      return Site{*kind, node};
    }
    if (node->is(NodeKind::Declaration)) break;
  }
  return std::nullopt;
}

std::string text_with_changes(const Outline& outline, const Node& node, const Edit& edit) {
  std::vector<Change> inside;
  std::ranges::copy_if(edit.changes, std::back_inserter(inside), [&](const Change& change) {
    return change.node != nullptr && node.range.holds(change.range) &&
           (change.action == Action::Replace || change.action == Action::Remove);
  });
  std::ranges::sort(inside, std::greater(), [](const Change& one) { return one.range.begin; });
  std::string code(outline.text_of(node));
  for (const Change& change : inside) {
    code.replace(change.range.begin - node.range.begin, change.range.end - change.range.begin,
                 change.code);
  }
  return code;
}

bool hides(const Site& outer, const Site& inner) {
  return outer.replaces() && is_within(*inner.node, *outer.node) &&
         (inner.replaces() || inner.node != outer.node);
}

}  // namespace

bool is_compile_time(const Outline& outline, const Node& node) {
  const Node* function = node.is(NodeKind::Function) ? &node : enclosing(node, NodeKind::Function);
  if (function == nullptr || !outline.rules().computes_constants) return false;
  const std::string_view text = outline.text_of(*function);
  const std::string_view head = text.substr(0, text.find('('));
  return has_text(head, "constexpr") || has_text(head, "consteval");
}

std::optional<std::vector<Site>> sites_of(const Outline& outline, const Edit& edit) {
  std::vector<Site> sites;
  bool needs_header = false;
  for (const Change& change : edit.changes) {
    if (change.node == nullptr && change.action == Action::Declare) {
      needs_header = true;
      continue;
    }
    if (change.node == nullptr || is_compile_time(outline, *change.node)) return std::nullopt;
    if (change.action != Action::Replace && change.action != Action::Remove) {
      const SiteKind kind = change.action == Action::Declare        ? SiteKind::Declaration
                            : change.action == Action::InsertBefore ? SiteKind::Before
                                                                    : SiteKind::After;
      sites.push_back({kind, change.node, change.code});
      continue;
    }
    std::optional<Site> site = site_of_replacement(outline, change);
    if (!site) return std::nullopt;
    if (std::ranges::any_of(sites, [&](const Site& known) { return hides(known, *site); }))
      continue;
    std::erase_if(sites, [&](const Site& known) { return hides(*site, known); });
    site->code = text_with_changes(outline, *site->node, edit);
    sites.push_back(std::move(*site));
  }
  // A header could clash with the program's own names, in the runs of every other edit too.
  for (Site& site : sites) {
    if (!needs_header) break;
    replace_all(site.code, "memset(", "__builtin_memset(");
    replace_all(site.code, "abs(", "__builtin_abs(");
  }
  return sites;
}

bool hide_one_another(const std::vector<Site>& one, const std::vector<Site>& other) {
  return std::ranges::any_of(one, [&](const Site& mine) {
    return std::ranges::any_of(
        other, [&](const Site& theirs) { return hides(mine, theirs) || hides(theirs, mine); });
  });
}

}  // namespace tempter
