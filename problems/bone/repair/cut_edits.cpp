// The classic cuts, for a program that is right and too slow.
#include <fmt/core.h>

#include "base/scan.h"
#include "judge/source_code.h"
#include "problems/bone/repair/maze_edits.h"

namespace tempter {
namespace {

/// A cut can hide a wrong answer by chance, so there any other edit should come first.
constexpr double kCostOfCut = 1.5;

/// The door's row and column, and what it takes to have them.
struct Door {
  std::string row;
  std::string col;
  std::vector<Change> changes;
};

std::optional<Door> known_door(const EditList& list, const MazeNames& names, const Node& place) {
  const Phrase* row = names.find(Quantity::DoorRow, list.outline(), place);
  const Phrase* col = names.find(Quantity::DoorCol, list.outline(), place);
  if (row == nullptr || col == nullptr) return std::nullopt;
  return Door{row->text, col->text};
}

/// Two new variables, which are set as the program sets those of the start.
std::optional<Door> new_door(const EditList& list, const MazeNames& names, const Node& place) {
  if (!names.start_finder) return std::nullopt;
  const CellFinder& finder = *names.start_finder;
  const Node* anchor = finder.test;
  while (anchor->parent->is(NodeKind::If)) anchor = anchor->parent;
  const Variable* start = root_variable(*finder.targets[0]);
  if (start == nullptr || !can_name(list.outline(), {{"", {start}}}, place)) return std::nullopt;

  Door door;
  const std::string code = bare_code(list.outline().source());
  for (const auto& [row, col] :
       {std::pair("ex", "ey"), {"door_x", "door_y"}, {"door_r", "door_c"}}) {
    if (door.row.empty() && find_word(code, row).empty() && find_word(code, col).empty()) {
      door = {row, col};
    }
  }
  const Node* row = assigned_value(*finder.targets[0]);
  const Node* col = assigned_value(*finder.targets[1]);
  if (door.row.empty() || row == nullptr || col == nullptr) return std::nullopt;
  std::string test = list.text(finder.test->child(0));
  test[finder.letter->range.begin + 1 - finder.test->child(0).range.begin] = 'D';
  const std::string first = fmt::format("{} = {}", door.row, list.text(*row));
  const std::string second = fmt::format("{} = {}", door.col, list.text(*col));
  std::string finding;
  if (list.is(Syntax::Python)) {
    finding = list.if_statement(
        test, fmt::format("{}, {} = {}, {}", door.row, door.col, list.text(*row), list.text(*col)));
  } else if (list.is(Syntax::Java)) {
    finding = list.style().spaced(fmt::format("if ({}) {{ {}; {}; }}", test, first, second));
  } else {
    finding = list.if_statement(test, first + ", " + second);
  }
  door.changes.push_back(before(*anchor, finding));
  if (list.is(Syntax::Python)) return door;
  const Node& declaration = *start->declaration->parent;
  const bool is_static = list.is(Syntax::Java) && start->storage == Storage::Global;
  door.changes.push_back(
      {Action::Declare, &declaration, declaration.range,
       list.statement(
           fmt::format("{}int {} = 0, {} = 0", is_static ? "static " : "", door.row, door.col))});
  return door;
}

/// Makes the search at `call` depend on `condition`.
std::optional<Change> only_if(const EditList& list, const Node& call,
                              const std::string& condition) {
  const Node& user = *call.parent;
  if (user.is(NodeKind::ExpressionStatement)) {
    if (!is_listed(user) ||
        (user.parent->is(NodeKind::If) && !user.parent->child(2).is(NodeKind::Empty))) {
      return std::nullopt;
    }
    const std::string head = list.if_statement(condition, "a");
    const std::string body = list.statement("a");
    return replacing(user, head.substr(0, head.size() - body.size()) + list.text(user));
  }
  const bool is_count = list.is(Syntax::Java) && call.type.kind != TypeKind::Bool;
  const std::string head = list.style().spaced(
      fmt::format("{} {} a", condition, is_count ? "?" : list.spelling().logical_and));
  const std::string code =
      head.substr(0, head.size() - 1) + list.text(call) + (is_count ? " : 0" : "");
  const bool needs_brackets =
      user.is(NodeKind::Unary) || (user.is(NodeKind::Binary) && (is_count || user.text != "&&"));
  return replacing(call, needs_brackets ? "(" + code + ")" : code);
}

void add_cuts_before_search(EditList& list, const MazeNames& names, const Node& call) {
  const auto find = [&](Quantity quantity) { return names.find(quantity, list.outline(), call); };
  const auto offer = [&](MazeTemplate pattern, double cost, const std::string& condition,
                         const std::vector<Change>& more) {
    const std::optional<Change> guard = only_if(list, call, condition);
    if (!guard) return;
    std::vector<Change> changes{*guard};
    changes.insert(changes.end(), more.begin(), more.end());
    add_template(list, pattern, cost + kCostOfCut, std::move(changes),
                 list.style().spaced(condition));
  };
  const Phrase* time = find(Quantity::Time);
  const Phrase* rows = find(Quantity::Rows);
  const Phrase* cols = find(Quantity::Cols);
  if (time == nullptr) return;
  if (rows != nullptr && cols != nullptr) {
    const Phrase* walls = find(Quantity::Walls);
    offer(MazeTemplate::CountCut, 3,
          fmt::format("{} < {} * {}{}", time->text, rows->text, cols->text,
                      walls != nullptr && walls->offset == 0 ? " - " + walls->text : ""),
          {});
  }
  std::optional<Door> door = known_door(list, names, call);
  const double cost = door ? 2.5 : 3.5;
  if (!door) door = new_door(list, names, call);
  const Phrase* row = find(Quantity::StartRow);
  const Phrase* col = find(Quantity::StartCol);
  if (door && row != nullptr && col != nullptr) {
    offer(MazeTemplate::ParityCut, cost,
          fmt::format("({} + {} + {} + {} + {}) % 2 == 0", row->text, col->text, door->row,
                      door->col, time->text),
          door->changes);
  }
  const Phrase* from = find(Quantity::StartIndex);
  const Phrase* to = find(Quantity::DoorIndex);
  if (from != nullptr && to != nullptr && cols != nullptr) {
    offer(MazeTemplate::ParityCut, cost,
          fmt::format("({0} {3} {2} + {0} % {2} + {1} {3} {2} + {1} % {2} + {4}) % 2 == 0",
                      from->text, to->text, cols->text, list.spelling().whole_division, time->text),
          {});
  }
}

void add_cuts_in_search(EditList& list, const MazeNames& names, const Node& place) {
  const auto find = [&](Quantity quantity) { return names.find(quantity, list.outline(), place); };
  const std::string jump = giving_up_at(list, place);
  const auto offer = [&](MazeTemplate pattern, double cost, const std::string& condition,
                         const std::vector<Change>& more = {}) {
    std::vector<Change> changes{before(place, list.if_statement(condition, jump))};
    changes.insert(changes.end(), more.begin(), more.end());
    add_template(list, pattern, cost + kCostOfCut, std::move(changes),
                 list.style().spaced(condition));
  };
  const Phrase* time = find(Quantity::Time);
  const Phrase* steps = time != nullptr ? find(Quantity::Steps) : nullptr;
  const Phrase* left = find(Quantity::StepsLeft);
  if (jump.empty() || (steps == nullptr && left == nullptr)) return;
  const int surplus = left != nullptr ? left->offset : time->offset - steps->offset;
  std::string remaining = left != nullptr ? left->text : time->text + " - " + steps->text;
  if (surplus != 0) remaining += fmt::format(" {} {}", surplus > 0 ? '-' : '+', std::abs(surplus));
  offer(MazeTemplate::DepthCut, 2.8,
        left != nullptr ? left->text + " <= 0" : steps->text + " >= " + time->text);
  offer(MazeTemplate::DepthCut, 3,
        left != nullptr ? left->text + " < 0" : steps->text + " > " + time->text);

  const std::optional<Door> door = known_door(list, names, place);
  for (CellPhrase cell : names.cells) {
    if (!door || cell.size() != 2 || !can_name(list.outline(), cell, place) || cell[0].is_sum ||
        cell[1].is_sum) {
      continue;
    }
    if (names.transpositions[0]) std::swap(cell[0], cell[1]);
    offer(MazeTemplate::ParityCut, 3,
          fmt::format("({} + {} + {} + {} + {}) % 2 != 0", cell[0].text, cell[1].text, door->row,
                      door->col, remaining));
    offer(MazeTemplate::DistanceCut, 3.2,
          fmt::format("{0}({1} - {2}) + {0}({3} - {4}) > {5}", list.spelling().absolute,
                      cell[0].text, door->row, cell[1].text, door->col, remaining),
          including(list, "stdlib", "abs"));
  }
}

}  // namespace

void add_cut_edits(EditList& list, const MazeNames& names) {
  for (const Node* call : names.first_calls) {
    if (call->has_own_text) add_cuts_before_search(list, names, *call);
  }
  const Node* place = first_moving_statement(names);
  if (place == nullptr) return;
  // A cut that comes after the cell is marked would leave the mark behind.
  const std::vector<const Node*> statements = statements_in(body_of(*names.search));
  for (auto at = std::ranges::find(statements, place); at != statements.begin(); --at) {
    if (!(*(at - 1))->is(NodeKind::ExpressionStatement)) break;
    place = *(at - 1);
  }
  add_cuts_in_search(list, names, *place);
}

}  // namespace tempter
