#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "judge/maze/cuts/reader.h"

namespace tempter::cuts {

Term Reader::value_of_element(const Node& element) {
  std::vector<Term>& subscripts = subscripts_[&element];
  subscripts.clear();
  std::string place;
  bool is_current = true;
  for (const Node* subscript : element_subscripts(element)) {
    const Term term = value_of(*subscript);
    subscripts.push_back(term);
    place += term.text() + ",";
    is_current = is_current && term.uses_only(kCurrentCell | kSize);
  }
  const Array* array = tracer_.watched().array_of(element);
  const Variable* variable = root_variable(element);
  const std::string_view source = outline_.text_of(element);
  const bool is_grid_or_marks = (roles_.grid && roles_.grid->array == array) ||
                                (roles_.marks && roles_.marks->array == array);
  const bool is_by_cell = std::ranges::none_of(
      subscripts, [](const Term& term) { return term.uses(kTime | kStepCount); });
  const bool is_by_position =
      std::ranges::any_of(subscripts, [](const Term& term) { return term.uses(kKnown); });
  // Of two arrays of marks only one has the role. And without a probe that moved, none has.
  const bool may_be_marks =
      written_in_search_.contains(variable) || !roles_.grid || element.type.kind == TypeKind::Char;
  if (array != nullptr && is_by_cell && (is_grid_or_marks || (may_be_marks && is_by_position)))
    return Term::cell_content(source, place, is_current);
  return Term::unknown(is_by_position ? kOtherArray : kFixedTable, source);
}

/// For the length of the grid or of one of its rows. Traced runs will tell if it has room to spare.
std::optional<Term> Reader::size_of_grid(const Node& array) const {
  const std::optional<Grid>& grid = roles_.grid;
  if (!grid || grid->array->rank != 2 || root_variable(array) != grid->array->variable)
    return std::nullopt;
  const bool counts_rows = array.is(NodeKind::Index) == grid->transposed;
  return Term::name(counts_rows ? "n" : "m")
      .plus(2 * (counts_rows ? grid->origin.row : grid->origin.col));
}

/// For `grid[x][y] == 'D'`.
std::optional<Term> Reader::door_test_in(const Node& element, const Term& content,
                                         const Term& compared) {
  const std::optional<Grid>& grid = roles_.grid;
  const std::int64_t goal = roles_.searches_from_door ? 'S' : grid ? grid->door.value_or('D') : 'D';
  if (!grid || !compared.is(goal) || tracer_.watched().array_of(element) != grid->array)
    return std::nullopt;
  const std::vector<Term>& at = subscripts_[&element];
  if (at.size() != 2 || !at[0].is_understood() || !at[1].is_understood()) return std::nullopt;
  const Term row = at[grid->transposed ? 1 : 0].plus(-grid->origin.row);
  const Term col = at[grid->transposed ? 0 : 1].plus(-grid->origin.col);
  return Term::same_cell(Term::apply("&&", {Term::apply("==", {row, Term::name("dx")}),
                                            Term::apply("==", {col, Term::name("dy")})}),
                         content);
}

}  // namespace tempter::cuts
