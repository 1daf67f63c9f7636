// A test that the search lacks: for the edge of the grid, a wall, a mark, the door or the time. It
// becomes a statement of its own, or a term of a condition that is already there.
#include <fmt/format.h>

#include <set>
#include <span>

#include "base/scan.h"
#include "judge/maze/repair/maze_edits.h"

namespace tempter {
namespace {

/// A reason to go no further, and its opposite. Each is a chain of terms.
struct Guard {
  MazeTemplate pattern;
  double cost;
  std::string stops;
  std::string goes_on;
  /// It says nothing unless the code near it names this.
  std::string subject;
  /// Only as a term.
  bool is_partial = false;
  std::string second_subject;
};

class GuardWriter {
 public:
  GuardWriter(const EditList& list, const MazeNames& names, const Node& place)
      : list_(list), names_(names), place_(place) {}

  std::vector<Guard> all() {
    for (const CellPhrase& cell : names_.cells) {
      if (!can_name(list_.outline(), cell, place_)) continue;
      const std::size_t first = guards_.size();
      if (cell.size() == 2) add_bounds(cell);
      add_contents(cell);
      for (Guard& guard : std::span(guards_).subspan(first)) {
        if (!guard.is_partial) guard.second_subject = cell.back().text;
      }
    }
    add_time();
    return std::move(guards_);
  }

 private:
  const Phrase* find(Quantity quantity) const {
    return names_.find(quantity, list_.outline(), place_);
  }

  std::string joined(const std::vector<std::string>& terms, std::string_view by) const {
    return fmt::format("{}", fmt::join(terms, fmt::format(" {} ", list_.spelling().written(by))));
  }

  bool is_compared_with(const Phrase& coordinate, const Phrase& size) const {
    return std::ranges::any_of(subtree(*names_.search), [&](const Node* node) {
      return is_comparison(*node) && list_.text(node->child(0)) == coordinate.text &&
             node->child(1).variable != nullptr && node->child(1).text == size.text;
    });
  }

  bool tests_an_edge(const CellPhrase& cell) const {
    const Node& code = place_.is(NodeKind::If) ? place_.child(0) : place_;
    return std::ranges::any_of(subtree(code), [&](const Node* node) {
      return is_comparison(*node) && std::ranges::any_of(node->children, [&](const Node* side) {
               return std::ranges::count(cell, list_.text(*side), &Phrase::text) > 0;
             });
    });
  }

  /// Alone, one term of four mends the cases that were tried, and leaves the other edges open.
  double cost_of_standing_alone(const CellPhrase& cell, std::size_t side) const {
    return cell[side].is_sum || tests_an_edge(cell) ? 0 : 1.5;
  }

  void add_bounds(const CellPhrase& cell) {
    const Phrase* rows = find(Quantity::Rows);
    const Phrase* cols = find(Quantity::Cols);
    if (rows == nullptr || cols == nullptr) return;
    // A second whole test only makes up for a fault in the first.
    const double repeat =
        is_compared_with(cell[0], *rows) || is_compared_with(cell[0], *cols) ? 1.5 : 0;
    for (const int origin : names_.origins) {
      for (const bool transposed : names_.transpositions) {
        const double doubt = transposed != names_.transpositions[0] ? 0.5 : 0;
        std::vector<std::string> outside;
        std::vector<std::string> inside;
        for (const std::size_t side : {0U, 1U}) {
          const std::string& at = cell[side].text;
          const std::string& size = (transposed == (side == 0) ? cols : rows)->text;
          outside.push_back(fmt::format("{} < {}", at, origin));
          inside.push_back(fmt::format("{} >= {}", at, origin));
          outside.push_back(fmt::format("{} {} {}", at, origin == 0 ? ">=" : ">", size));
          inside.push_back(fmt::format("{} {} {}", at, origin == 0 ? "<" : "<=", size));
        }
        guards_.push_back({MazeTemplate::BoundsCheck, 3.2 + doubt + repeat, joined(outside, "||"),
                           joined(inside, "&&"), cell[0].text});
        for (std::size_t term = 0; term < outside.size(); ++term) {
          guards_.push_back({MazeTemplate::BoundsCheck,
                             2.5 + doubt + cost_of_standing_alone(cell, term / 2), outside[term],
                             inside[term], cell[1 - term / 2].text, true});
        }
      }
    }
  }

  void add_equality(MazeTemplate pattern, double cost, const std::string& left,
                    const std::string& right, const std::string& subject) {
    guards_.push_back({pattern, cost, left + " == " + right, left + " != " + right, subject});
  }

  void add_contents(const CellPhrase& cell) {
    const std::string& subject = cell[0].text;
    for (const ArrayPhrase& array : names_.arrays) {
      if (array.rank != cell.size() || !can_name(list_.outline(), {array.array}, place_)) continue;
      const std::string element = array.element(cell);
      if (array.is_grid) {
        add_equality(MazeTemplate::WallCheck, 2.7, element, array.marked, subject);
        const std::string door{array.marked[0], 'D', array.marked[0]};
        add_equality(MazeTemplate::DoorGuard, 3.3, element, door, subject);
        guards_.push_back({MazeTemplate::DoorGuard, 3, fmt::format("{} != {}", element, door),
                           fmt::format("{} == {}", element, door), "", true});
      } else if (array.marked == "1" && !list_.rules().numbers_are_conditions) {
        add_equality(MazeTemplate::MarkCheck, 2.7, element, "1", subject);
      } else {
        guards_.push_back({MazeTemplate::MarkCheck, 2.7, element,
                           std::string(list_.spelling().logical_not) + element, subject});
      }
    }
    const Phrase* row = find(Quantity::DoorRow);
    const Phrase* col = find(Quantity::DoorCol);
    if (row == nullptr || col == nullptr || cell.size() != 2) return;
    if (names_.transpositions[0]) std::swap(row, col);
    const std::vector<std::string> same{cell[0].text + " == " + row->text,
                                        cell[1].text + " == " + col->text};
    guards_.push_back({MazeTemplate::DoorGuard, 3.5, joined(same, "&&"), "", subject});
    // Half of the test, only where the other half is there.
    guards_.push_back({MazeTemplate::DoorGuard, 2.7, cell[0].text + " != " + row->text, same[0],
                       col->text, true});
    guards_.push_back({MazeTemplate::DoorGuard, 2.7, cell[1].text + " != " + col->text, same[1],
                       row->text, true});
  }

  void add_time() {
    const Phrase* time = find(Quantity::Time);
    const Phrase* steps = find(Quantity::Steps);
    const Phrase* left = find(Quantity::StepsLeft);
    const auto add = [&](const std::string& count, const std::string& due) {
      guards_.push_back(
          {MazeTemplate::TimeCheck, 2.7, count + " != " + due, count + " == " + due, "", true});
    };
    if (steps != nullptr && time != nullptr) {
      add(steps->text, time->text);
      add(steps->text + " + 1", time->text);
    }
    if (left != nullptr) {
      add(left->text, "0");
      add(left->text, "1");
    }
  }

  const EditList& list_;
  const MazeNames& names_;
  const Node& place_;
  std::vector<Guard> guards_;
};

bool concerns(const EditList& list, const Guard& guard, const Node& code) {
  return mentions(list, code, guard.subject) && mentions(list, code, guard.second_subject);
}

/// Whether `condition` says when to stop, and not when to go on.
bool says_when_to_stop(const Node& condition) {
  if (condition.is(NodeKind::Binary) && is_logical(condition)) return condition.text == "||";
  if (!condition.parent->is(NodeKind::If)) return false;
  const std::vector<const Node*> then = statements_in(condition.parent->child(1));
  return then.size() == 1 && !falls_through(*then[0]) &&
         (then[0]->children.empty() || then[0]->child(0).value.value_or(0) == 0);
}

void add_terms_to(EditList& list, const MazeNames& names, const Node& condition) {
  const bool stops = says_when_to_stop(condition);
  const char* joint = stops ? "||" : "&&";

  for (const Guard& guard : GuardWriter(list, names, *statement_of(condition)).all()) {
    const std::string term = list.style().spaced(stops ? guard.stops : guard.goes_on);
    if (term.empty() || !concerns(list, guard, condition) || mentions(list, condition, term))
      continue;
    const std::string by =
        list.style().spaced(fmt::format("a {} a", list.spelling().written(joint)));
    const std::string gap = by.substr(1, by.size() - 2);
    // The bounds go first, and a mark or a wall before a call that would move there.
    const bool calls = std::ranges::any_of(
        names.moves, [&](const Node* move) { return is_within(*move, condition); });
    const bool goes_first =
        guard.pattern == MazeTemplate::BoundsCheck || (calls && !condition.is(NodeKind::Binary));
    // Only a term is inserted, so that other edits of the same condition can be made too.
    const Node* neighbour = &condition;
    while (neighbour->is(NodeKind::Binary, joint) &&
           neighbour->child(goes_first ? 0 : 1).has_own_text &&
           (neighbour == &condition || list.bracketed(*neighbour) == neighbour->range)) {
      neighbour = &neighbour->child(goes_first ? 0 : 1);
    }
    const std::string beside = list.operand(*neighbour, joint);
    add_template(
        list, guard.pattern, guard.cost,
        {replacing(*neighbour, goes_first || calls ? fmt::format("{}{}{}", term, gap, beside)
                                                   : fmt::format("{}{}{}", beside, gap, term))},
        term);
  }
}

void add_statements_before(EditList& list, const MazeNames& names, const Node& place,
                           std::set<std::string>& placed) {
  const std::string jump = giving_up_at(list, place);
  const bool is_first_move = &place == first_moving_statement(names);
  for (const Guard& guard : GuardWriter(list, names, place).all()) {
    if (guard.is_partial || jump.empty()) continue;
    // The bounds come before the first use of the cell. The rest may stand anywhere after them.
    const bool uses_cell =
        concerns(list, guard, place) &&
        (!place.is(NodeKind::ExpressionStatement) || has_text(list.text(place), "["));
    const bool moves = std::ranges::any_of(
        names.moves, [&](const Node* move) { return statement_of(*move) == &place; });
    if (!uses_cell && !is_first_move && (!moves || !concerns(list, guard, place))) continue;
    if (guard.pattern == MazeTemplate::BoundsCheck && !placed.insert(guard.stops).second &&
        !is_first_move && !moves) {
      continue;
    }
    const Change test = before(place, list.if_statement(guard.stops, jump));
    add_template(list, guard.pattern, guard.cost + 0.3, {test}, list.style().spaced(guard.stops));
  }
}

bool is_whole_condition(const Node& node) {
  const bool is_returned =
      node.parent->is(NodeKind::Return) && (is_logical(node) || is_comparison(node));
  return node.has_own_text &&
         (is_returned || (node.parent->is(NodeKind::If) && is_condition(node)));
}

}  // namespace

void add_guard_edits(EditList& list, const MazeNames& names) {
  std::map<const Node*, std::set<std::string>> placed_in;
  for (const Node* node : subtree(body_of(*names.search))) {
    if (is_whole_condition(*node)) add_terms_to(list, names, *node);
    if (is_listed(*node) && node->parent->is(NodeKind::Block) && !node->is(NodeKind::Declaration)) {
      add_statements_before(list, names, *node, placed_in[node->parent]);
    }
  }
  // A helper such as `inside(x, y)` has names of its own for the cell.
  std::set<const Node*> helpers;
  for (const Node* call : subtree(*names.search)) {
    if (call->callee != nullptr && call->callee != names.search) helpers.insert(call->callee);
  }
  for (const Node& helper : list.outline().nodes()) {
    if (!helpers.contains(&helper)) continue;
    MazeNames own = names;
    own.cells.clear();
    std::vector<Phrase> compared;
    for (const Node* part : subtree(helper)) {
      if (!is_comparison(*part) || part->child(0).value) continue;
      const Phrase left = phrase_of(list, part->child(0));
      if (std::ranges::count(compared, left.text, &Phrase::text) == 0) compared.push_back(left);
    }
    if (compared.size() >= 2) own.cells = {{compared[0], compared[1]}, {compared[1], compared[0]}};
    for (const Node* node : subtree(body_of(helper))) {
      if (is_whole_condition(*node)) add_terms_to(list, own, *node);
    }
  }
}

}  // namespace tempter
