#include "judge/maze/repair/maze_edits.h"

#include <fmt/core.h>

namespace tempter {

void add_template(EditList& list, MazeTemplate pattern, double cost, std::vector<Change> changes,
                  std::string shown) {
  list.add({EditKind::Template, cost, std::move(changes), "", std::move(shown),
            static_cast<int>(pattern)});
}

std::string giving_up_at(const EditList& list, const Node& place) {
  if (loop_around(place) != nullptr) return "continue";
  const Node* function = enclosing(place, NodeKind::Function);
  if (function == nullptr) return "";
  if (!returns_a_value(*function)) return "return";
  return fmt::format("return {}",
                     function->type.kind == TypeKind::Integer ? "0" : list.spelling().no);
}

const Node* first_moving_statement(const MazeNames& names) {
  if (names.search == nullptr || names.moves.empty()) return nullptr;
  for (const Node* statement : statements_in(body_of(*names.search))) {
    if (is_within(*names.moves[0], *statement)) return statement;
  }
  return nullptr;
}

std::vector<Edit> maze_edits(const Outline& outline, const Roles& roles) {
  EditList list(outline);
  const MazeNames names = maze_names(list, roles);
  if (names.search == nullptr) return {};
  add_mark_edits(list, names);
  add_guard_edits(list, names);
  add_cut_edits(list, names);
  return list.take();
}

}  // namespace tempter
