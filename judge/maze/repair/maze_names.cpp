#include "judge/maze/repair/maze_names.h"

#include <algorithm>

#include "base/scan.h"

namespace tempter {
namespace {

/// The whole of `a[x][y]` or `a[x][y].seen`, and not its part `a[x]`.
bool is_whole_element(const Node& node) {
  const bool is_part = node.parent != nullptr && node.parent->children.front() == &node &&
                       (node.parent->is(NodeKind::Index) || node.parent->is(NodeKind::Member));
  const Node& indexed = node.is(NodeKind::Member) ? node.child(0) : node;
  return !is_part && node.has_own_text && indexed.is(NodeKind::Index) &&
         !has_text(indexed.text, "charAt");
}

const Node* guessed_search(const Outline& outline) {
  const Node* best = nullptr;
  std::ptrdiff_t best_score = 0;
  for (const Node& function : outline.nodes()) {
    if (!function.is(NodeKind::Function) || function.text == "main") continue;
    std::ptrdiff_t score = 0;
    for (const Node* part : subtree(function)) {
      score +=
          is_whole_element(*part) + (part->callee == &function ? std::ssize(outline.nodes()) : 0);
    }
    if (score > best_score) std::tie(best, best_score) = std::pair(&function, score);
  }
  return best;
}

void find_calls(const Outline& outline, MazeNames& names) {
  std::vector<const Node*> pushes;
  for (const Node& call : outline.nodes()) {
    if (!call.is(NodeKind::Call)) continue;
    const bool is_inside = is_within(call, *names.search);
    if (call.callee == names.search) (is_inside ? names.moves : names.first_calls).push_back(&call);
    if (is_inside && (call.text.starts_with("push") || call.text == "append")) {
      pushes.push_back(&call);
    }
  }
  if (names.moves.empty()) names.moves = pushes;
}

std::optional<CellFinder> finder_of(const Outline& outline, char letter) {
  for (const Node& node : outline.nodes()) {
    const bool is_letter = node.value == letter && node.children.empty() && node.has_own_text;
    if (!is_letter || !node.parent->is(NodeKind::Binary, "==") ||
        !node.parent->parent->is(NodeKind::If)) {
      continue;
    }
    CellFinder finder{node.parent->parent, &node};
    for (const Node* part : subtree(finder.test->child(1))) {
      const Node* value = part->is(NodeKind::Declarator) ? nullptr : assigned_value(*part);
      if (value != nullptr && value->is(NodeKind::Name) && part->has_own_text &&
          (part->is(NodeKind::Name) || part->is(NodeKind::Member))) {
        finder.targets.push_back(part);
      }
    }
    if (finder.targets.size() == 2) return finder;
  }
  return std::nullopt;
}

void guess_number(MazeNames& names, Quantity quantity, Phrase phrase) {
  if (names.numbers[quantity].empty()) names.numbers[quantity].push_back(std::move(phrase));
}

/// N, M and T are the first three numbers that are read in one go.
void guess_sizes(const EditList& list, MazeNames& names) {
  std::vector<Phrase> read;
  for (const Node& node : list.outline().nodes()) {
    const bool is_target =
        node.is(NodeKind::Declarator) || (node.is(NodeKind::Name) && is_written(node));
    if (!is_target || node.variable == nullptr || !is_number(list.outline(), *node.variable))
      continue;
    const Node* value = assigned_value(node);
    const bool is_read = value != nullptr
                             ? value->is(NodeKind::Call) && !value->value
                             : !node.is(NodeKind::Declarator) &&
                                   (node.parent->text == "&" || node.parent->text == ">>" ||
                                    node.parent->is(NodeKind::List));
    if (is_read && (names.search == nullptr || !is_within(node, *names.search))) {
      read.push_back({node.variable->name, {node.variable}});
    }
  }
  if (read.size() < 3) return;
  guess_number(names, Quantity::Rows, read[0]);
  guess_number(names, Quantity::Cols, read[1]);
  guess_number(names, Quantity::Time, read[2]);
}

/// The parameter that every recursive call passes on with 1 added, or taken away.
void guess_steps(const EditList& list, MazeNames& names) {
  if (!names.numbers[Quantity::Steps].empty() || !names.numbers[Quantity::StepsLeft].empty())
    return;
  const std::vector<const Variable*> parameters = parameters_of(*names.search);
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    for (const char* sign : {"+", "-"}) {
      const auto counts = [&](const Node* call) {
        return call->callee == names.search && at + 1 < call->children.size() &&
               call->child(at + 1).is(NodeKind::Binary, sign) &&
               call->child(at + 1).child(1).value == 1;
      };
      if (names.moves.empty() || !std::ranges::all_of(names.moves, counts) ||
          !is_number(list.outline(), *parameters[at])) {
        continue;
      }
      guess_number(names, *sign == '+' ? Quantity::Steps : Quantity::StepsLeft,
                   {parameters[at]->name, {parameters[at]}});
    }
  }
}

void note_cell(MazeNames& names, const CellPhrase& cell) {
  const auto is_same = [&](const CellPhrase& known) {
    const auto plain = [](const Phrase& part) { return without_blanks(part.text); };
    return std::ranges::equal(known, cell, {}, plain, plain);
  };
  const auto is_fixed = [](const Phrase& part) { return part.variables.empty(); };
  if (std::ranges::none_of(names.cells, is_same) && std::ranges::none_of(cell, is_fixed)) {
    names.cells.push_back(cell);
  }
}

bool is_table(const Variable& variable) {
  const Node* first = assigned_value(*variable.declaration);
  return first != nullptr && first->is(NodeKind::List) && first->children.size() > 1;
}

void note_array(const EditList& list, const Node& element, MazeNames& names) {
  const Node& indexed = element.is(NodeKind::Member) ? element.child(0) : element;
  const Node* base = &indexed;
  while (base->is(NodeKind::Index)) base = &base->child(0);
  const Variable* variable = root_variable(*base);
  const std::vector<const Node*> subscripts = subscripts_of(indexed);
  if (variable == nullptr || is_table(*variable) || subscripts.size() > 2 ||
      element.type.kind == TypeKind::Array || has_text(list.text(element), "charAt")) {
    return;
  }
  if (is_within(element, *names.search)) {
    CellPhrase cell;
    for (const Node* subscript : subscripts) cell.push_back(phrase_of(list, *subscript));
    note_cell(names, cell);
  }
  const std::string member = list.text({indexed.range.end, element.range.end});
  auto known = std::ranges::find_if(names.arrays, [&](const ArrayPhrase& array) {
    return array.array.text == list.text(*base) && array.member == member &&
           array.rank == subscripts.size();
  });
  if (known == names.arrays.end()) {
    const bool is_truth = element.type.kind == TypeKind::Bool || !list.rules().declares_types;
    known = names.arrays.insert(known, {phrase_of(list, *base), member, subscripts.size(), false,
                                        std::string(is_truth ? list.spelling().yes : "1"),
                                        std::string(is_truth ? list.spelling().no : "0")});
  }
  // The values that the program itself gives to an element, or compares it with, say what it holds.
  const Node& user = *element.parent;
  if (const Node* given = assigned_value(element)) known->is_computed |= !given->value;
  if (user.children.size() != 2 || &user.child(0) != &element || !user.child(1).value ||
      !(is_comparison(user) || user.is(NodeKind::Assignment, "="))) {
    return;
  }
  const std::string value = list.text(user.child(1));
  if (value.size() == 3 && value.find_first_of("SDX.") == 1 && !known->is_grid) {
    known->is_grid = true;
    known->marked = {value[0], 'X', value[0]};
    known->free = {value[0], '.', value[0]};
  } else if (value == "0" || value == "1") {
    if (!known->is_grid && list.rules().numbers_are_conditions)
      std::tie(known->marked, known->free) = std::pair("1", "0");
  }
}

}  // namespace

std::string ArrayPhrase::element(const CellPhrase& cell) const {
  std::string text = array.text;
  for (const Phrase& subscript : cell) text += "[" + subscript.text + "]";
  return text + member;
}

Phrase phrase_of(const EditList& list, const Node& expression) {
  Phrase phrase{list.text(expression), {}, 0, binding_of(expression) <= binding_of("+")};
  for (const Node* part : subtree(expression)) {
    if (part->is(NodeKind::Name) && part->variable != nullptr) {
      phrase.variables.push_back(part->variable);
    }
  }
  return phrase;
}

bool can_name(const Outline& outline, const std::vector<Phrase>& phrases, const Node& place) {
  const std::vector<const Variable*> visible = visible_at(outline, place);
  const auto has_value = [&](const Variable* variable) {
    const bool is_set_later = !outline.rules().declares_types &&
                              variable->scope == enclosing(place, NodeKind::Function) &&
                              variable->declaration->id > place.id;
    return std::ranges::count(visible, variable) > 0 && !is_set_later;
  };
  return std::ranges::all_of(phrases, [&](const Phrase& phrase) {
    return std::ranges::all_of(phrase.variables, has_value);
  });
}

bool mentions(const EditList& list, const Node& code, const std::string& text) {
  const std::string wanted = without_blanks(text);
  return text.empty() || std::ranges::any_of(subtree(code), [&](const Node* part) {
           return !is_statement(*part) && without_blanks(list.text(*part)) == wanted;
         });
}

std::vector<CellPhrase> cells_passed_by(const EditList& list, const Node& call) {
  std::vector<CellPhrase> cells;
  const auto is_coordinate = [&](std::size_t at) {
    return at < call.children.size() && call.child(at).has_own_text && !call.child(at).value &&
           (!list.rules().declares_types || call.child(at).type.kind == TypeKind::Integer);
  };
  for (std::size_t at = 1; at < call.children.size(); ++at) {
    if (!is_coordinate(at)) continue;
    cells.push_back({phrase_of(list, call.child(at))});
    if (is_coordinate(at + 1)) {
      cells.push_back({phrase_of(list, call.child(at)), phrase_of(list, call.child(at + 1))});
    }
  }
  return cells;
}

const Phrase* MazeNames::find(Quantity quantity, const Outline& outline, const Node& place) const {
  const auto known = numbers.find(quantity);
  if (known == numbers.end()) return nullptr;
  for (const Phrase& phrase : known->second) {
    if (can_name(outline, {phrase}, place)) return &phrase;
  }
  return nullptr;
}

MazeNames maze_names(const EditList& list, const Roles& roles) {
  const Outline& outline = list.outline();
  MazeNames names;
  for (const Role& role : roles.numbers) {
    names.numbers[role.quantity].push_back({role.slot->text(), {role.slot->variable}, role.offset});
  }
  names.search = roles.search != nullptr ? roles.search : guessed_search(outline);
  if (roles.grid) {
    names.origins = {roles.grid->origin.row};
    names.transpositions = {roles.grid->transposed};
  }
  guess_sizes(list, names);
  names.start_finder = finder_of(outline, 'S');
  const auto guess_cell = [&](const std::optional<CellFinder>& finder, Quantity row, Quantity col) {
    if (!finder || (!names.numbers[row].empty() && !names.numbers[col].empty())) return;
    names.numbers[row] = {phrase_of(list, *finder->targets[0])};
    names.numbers[col] = {phrase_of(list, *finder->targets[1])};
  };
  guess_cell(names.start_finder, Quantity::StartRow, Quantity::StartCol);
  guess_cell(finder_of(outline, 'D'), Quantity::DoorRow, Quantity::DoorCol);
  if (names.search == nullptr) return names;

  find_calls(outline, names);
  guess_steps(list, names);
  for (const Node& node : outline.nodes()) {
    if (is_whole_element(node)) note_array(list, node, names);
  }
  // What is given computed values, such as a cell's own row, holds no marks.
  std::erase_if(names.arrays,
                [](const ArrayPhrase& array) { return array.is_computed && !array.is_grid; });
  for (const auto& [row, col] :
       {std::pair(Quantity::Row, Quantity::Col), std::pair(Quantity::NextRow, Quantity::NextCol)}) {
    if (names.numbers[row].empty() || names.numbers[col].empty()) continue;
    CellPhrase cell{names.numbers[row][0], names.numbers[col][0]};
    if (names.transpositions[0]) std::swap(cell[0], cell[1]);
    note_cell(names, cell);
  }
  for (const Node* move : names.moves) {
    for (const CellPhrase& cell : cells_passed_by(list, *move)) {
      if (cell.size() == 2) {
        note_cell(names, cell);
        break;
      }
    }
  }
  return names;
}

}  // namespace tempter
