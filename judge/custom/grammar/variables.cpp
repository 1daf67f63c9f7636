#include "judge/custom/grammar/variables.h"

#include <algorithm>
#include <utility>

namespace tempter::grammar {

std::string key_of(const Value& value) {
  if (const auto* number = std::get_if<Number>(&value)) return number->key() + ',';
  const auto& text = std::get<std::string>(value);
  return std::to_string(text.size()) + '"' + text;
}

const Value* Variables::find(VariableId id, const std::string& index) const {
  const Variable& variable = variables_[id];
  if (index.empty()) return variable.plain ? &*variable.plain : nullptr;
  const auto found = variable.elements.find(index);
  return found == variable.elements.end() ? nullptr : &found->second;
}

bool Variables::contains(VariableId id, const Value& value) {
  Variable& variable = variables_[id];
  if (!variable.tally) {
    auto& tally = variable.tally.emplace();
    for (const auto& [index, element] : variable.elements) ++tally[key_of(element)];
  }
  const auto found = variable.tally->find(key_of(value));
  return variable.plain == value || (found != variable.tally->end() && found->second > 0);
}

std::optional<Value> Variables::exchange(VariableId id, const std::string& index,
                                         std::optional<Value> value) {
  Variable& variable = variables_[id];
  if (index.empty()) return std::exchange(variable.plain, std::move(value));
  std::optional<Value> before;
  const auto [place, is_new] = variable.elements.try_emplace(index);
  if (!is_new) before = std::move(place->second);
  if (variable.tally && before) --(*variable.tally)[key_of(*before)];
  if (variable.tally && value) ++(*variable.tally)[key_of(*value)];
  if (value) {
    place->second = std::move(*value);
  } else {
    variable.elements.erase(place);
  }
  return before;
}

void Variables::set(VariableId id, const std::string& index, Value value) {
  std::optional<Value> before = exchange(id, index, std::move(value));
  if (!can_undo_) return;
  (index.empty() ? plain_changes_ : element_changes_).push_back({id, index, std::move(before)});
}

void Variables::unset(VariableId id) {
  Variable before = std::exchange(variables_[id], {});
  if (!can_undo_) return;
  plain_changes_.push_back({id, "", std::move(before.plain)});
  for (auto& [index, value] : before.elements) {
    element_changes_.push_back({id, index, std::move(value)});
  }
}

void Variables::undo_to(Mark mark) {
  const auto undo = [&](std::vector<Change>& changes, std::size_t kept) {
    for (; changes.size() > kept; changes.pop_back()) {
      exchange(changes.back().id, changes.back().index, std::move(changes.back().before));
    }
  };
  undo(plain_changes_, mark.plain_changes);
  undo(element_changes_, mark.element_changes);
}

void Variables::drop_marks_after(Mark mark) {
  // Only the first change of each variable holds its value at the mark.
  const auto first = plain_changes_.begin() + static_cast<std::ptrdiff_t>(mark.plain_changes);
  auto kept_end = first;
  for (auto change = first; change != plain_changes_.end(); ++change) {
    if (std::ranges::find(first, kept_end, change->id, &Change::id) != kept_end) continue;
    if (kept_end != change) *kept_end = std::move(*change);
    ++kept_end;
  }
  plain_changes_.erase(kept_end, plain_changes_.end());
}

}  // namespace tempter::grammar
