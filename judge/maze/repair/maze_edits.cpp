#include "judge/maze/repair/maze_edits.h"

#include <fmt/core.h>

#include <array>

namespace tempter {

namespace {

/// In the order of MazeTemplate.
constexpr auto kEvidenceOfTemplates = std::to_array<std::string_view>(
    {"missing-bounds-check", "missing-wall-check", "missing-mark-check", "missing-door-test",
     "missing-time-test", "cell-not-marked/mark", "start-not-marked", "cell-not-unmarked",
     "cell-not-marked/both", "not-reset/marks", "missing-parity-cut", "missing-depth-cut",
     "missing-distance-cut", "missing-count-cut"});
static_assert(kEvidenceOfTemplates.size() == static_cast<std::size_t>(MazeTemplate::CountCut) + 1);

}  // namespace

void add_template(EditList& list, MazeTemplate pattern, double cost, std::vector<Change> changes,
                  std::string shown) {
  list.add({EditKind::Template, cost, std::move(changes), "", std::move(shown),
            kEvidenceOfTemplates.at(static_cast<std::size_t>(pattern))});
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
  list.add_from("maze marks", [&] { add_mark_edits(list, names); });
  list.add_from("maze guards", [&] { add_guard_edits(list, names); });
  list.add_from("maze cuts", [&] { add_cut_edits(list, names); });
  return list.take();
}

}  // namespace tempter
