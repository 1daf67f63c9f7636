#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {

std::vector<Edit> generic_edits(const Outline& outline, const Test& example) {
  EditList list(outline);
  add_operator_edits(list);
  add_constant_edits(list, example);
  add_name_edits(list);
  add_swap_edits(list);
  add_statement_edits(list);
  add_case_loop_edits(list);
  add_leftover_edits(list, example);
  add_missing_statement_edits(list, example);
  add_undo_edits(list);
  add_macro_edits(list);
  add_size_edits(list);
  add_sibling_edits(list);
  std::vector<Edit> edits = list.take();
  weigh_by_symmetry(outline, edits);
  return edits;
}

}  // namespace tempter
