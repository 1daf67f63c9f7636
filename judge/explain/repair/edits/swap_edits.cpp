// Two names, arguments or subscripts the other way round.
#include <algorithm>
#include <map>
#include <span>

#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

void add_swap(EditList& list, double cost, const Node& whole, const Node& one, const Node& other) {
  if (!one.has_own_text || !other.has_own_text || one.range.end > other.range.begin) return;
  if (list.rules().declares_types && !are_alike(one.type, other.type)) return;
  const Range left = list.bracketed(one);
  const Range right = list.bracketed(other);
  const Range both{left.begin, right.end};
  if (!whole.range.holds(both)) return;
  const std::string code = list.text(right) + list.text({left.end, right.begin}) + list.text(left);
  list.add({EditKind::Swap,
            cost,
            {{Action::Replace, &whole, both, code}},
            list.text(one),
            list.text(other)});
}

void add_swapped_parts(EditList& list, const Node& node) {
  if (node.is(NodeKind::Call) || (node.is(NodeKind::List) && node.children.size() <= 3)) {
    const std::size_t first = node.is(NodeKind::Call) ? 1 : 0;
    for (std::size_t one = first; one < node.children.size(); ++one) {
      for (std::size_t other = one + 1; other < node.children.size(); ++other) {
        add_swap(list, other == one + 1 ? 2.5 : 3.5, node, node.child(one), node.child(other));
      }
    }
  } else if (node.is(NodeKind::Index) && node.child(0).is(NodeKind::Index)) {
    add_swap(list, 2.5, node, node.child(0).child(1), node.child(1));
  } else if (node.is(NodeKind::Conditional)) {
    add_swap(list, 3, node, node.child(1), node.child(2));
  } else if (node.is(NodeKind::Binary, "-") && !node.child(0).is(NodeKind::Binary)) {
    add_swap(list, 3, node, node.child(0), node.child(1));
  }
}

/// `seen[x] == 0 && x >= 0` reads the element before it tests the subscript. The other order is
/// cheap, as it changes nothing else.
void add_subscript_tested_first(EditList& list, const Node& chain) {
  const auto continues = [&](const Node& part) { return part.is(NodeKind::Binary, chain.text); };
  if (!is_logical(chain) || !chain.is(NodeKind::Binary) || continues(*chain.parent)) return;
  std::vector<const Node*> terms;
  const Node* rest = &chain;
  for (; continues(*rest); rest = &rest->child(0)) terms.insert(terms.begin(), &rest->child(1));
  terms.insert(terms.begin(), rest);
  const auto reads_element = [](const Node* term) {
    return std::ranges::any_of(subtree(*term),
                               [](const Node* part) { return part->is(NodeKind::Index); });
  };
  const auto first_read = std::ranges::find_if(terms, reads_element);
  const auto first_test = std::find_if_not(first_read, terms.end(), reads_element);
  if (first_test == terms.end() || !std::ranges::all_of(terms, &Node::has_own_text)) return;
  const Range reads{list.bracketed(**first_read).begin, list.bracketed(**(first_test - 1)).end};
  const Range tests{list.bracketed(**first_test).begin, list.bracketed(*terms.back()).end};
  const std::string between = list.text({reads.end, tests.begin});
  if (between.find_first_of("()") != std::string::npos) return;
  list.add({EditKind::Swap,
            1.2,
            {{Action::Replace,
              &chain,
              {reads.begin, tests.end},
              list.text(tests) + between + list.text(reads)}},
            list.text(reads),
            list.text(tests)});
}

/// Every use of two variables within `part`, the other way round.
void add_swapped_variables(EditList& list, const Node& part, double cost) {
  std::map<int, std::vector<const Node*>> uses;
  for (const Node* name : subtree(part)) {
    if (name->is(NodeKind::Name) && name->variable != nullptr && !name->in_constant &&
        !is_within(*name->variable->declaration, part)) {
      uses[name->variable->id].push_back(name);
    }
  }
  for (auto one = uses.begin(); one != uses.end(); ++one) {
    for (auto other = std::next(one); other != uses.end(); ++other) {
      const Variable& first = *one->second[0]->variable;
      const Variable& second = *other->second[0]->variable;
      if (!are_alike(list, first, second) || !are_easily_confused(first, second)) continue;
      Edit edit{EditKind::Swap, cost, {}, first.name, second.name};
      for (const Node* name : one->second) edit.changes.push_back(replacing(*name, second.name));
      for (const Node* name : other->second) edit.changes.push_back(replacing(*name, first.name));
      std::ranges::sort(edit.changes, {}, [](const Change& change) { return change.range.begin; });
      list.add(std::move(edit));
    }
  }
}

/// Any two names of one short statement or condition, each in the place of the other.
void add_swapped_names(EditList& list, const Node& part) {
  constexpr std::size_t kMostNames = 10;
  std::vector<const Node*> names;
  for (const Node* name : subtree(part)) {
    if (name->is(NodeKind::Name) && name->variable != nullptr && !name->in_constant &&
        !is_within(*name->variable->declaration, part)) {
      names.push_back(name);
    }
  }
  for (std::size_t one = 0; one < names.size() && names.size() <= kMostNames; ++one) {
    for (const Node* other : std::span(names).subspan(one + 1)) {
      const Node& first = *names[one];
      if (first.variable == other->variable ||
          !are_alike(list, *first.variable, *other->variable)) {
        continue;
      }
      list.add({EditKind::Swap,
                5.5,
                {replacing(first, other->text), replacing(*other, first.text)},
                first.text,
                other->text});
    }
  }
}

/// Two statements in a row, each of which sets the variable that the other should.
void add_swapped_targets(EditList& list, const Node& block) {
  const auto target_of = [](const Node* statement) {
    const bool assigns = statement->is(NodeKind::ExpressionStatement) &&
                         statement->child(0).is(NodeKind::Assignment, "=");
    return assigns && statement->child(0).child(0).variable != nullptr
               ? &statement->child(0).child(0)
               : nullptr;
  };
  for (std::size_t at = 1; at < block.children.size(); ++at) {
    const Node* one = target_of(block.children[at - 1]);
    const Node* other = target_of(block.children[at]);
    if (one == nullptr || other == nullptr || !are_alike(list, *one->variable, *other->variable))
      continue;
    list.add({EditKind::Swap,
              2.4,
              {replacing(*one, list.text(*other)), replacing(*other, list.text(*one))},
              list.text(*one),
              list.text(*other)});
  }
}

}  // namespace

void add_swap_edits(EditList& list) {
  for (const Node& node : list.outline().nodes()) {
    if (node.is(NodeKind::Block)) add_swapped_targets(list, node);
    if (!node.has_own_text || node.parent == nullptr) continue;
    add_swapped_parts(list, node);
    add_subscript_tested_first(list, node);
    if (node.is(NodeKind::ExpressionStatement) || node.is(NodeKind::Return) ||
        node.is(NodeKind::Declaration) || condition_of(*node.parent) == &node) {
      add_swapped_variables(list, node, 3);
      add_swapped_names(list, node);
    } else if (node.is(NodeKind::Loop) ||
               (node.is(NodeKind::Block) && node.parent->is(NodeKind::If))) {
      add_swapped_variables(list, node, 4);
    }
  }
}

}  // namespace tempter
