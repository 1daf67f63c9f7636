// The variables of one run of a grammar. Writing an input goes back on its steps, so their changes
// can be undone.
#pragma once

#include <unordered_map>

#include "judge/custom/grammar/syntax.h"

namespace tempter::grammar {

/// The same for equal values and for no others. Keys may be joined to make that of a tuple.
std::string key_of(const Value& value);

class Variables {
 public:
  /// By the joined keys of their indices.
  using Elements = std::unordered_map<std::string, Value>;

  struct Mark {
    std::size_t plain_changes = 0;
    std::size_t element_changes = 0;
  };

  Variables(std::size_t count, bool can_undo) : variables_(count), can_undo_(can_undo) {}

  std::size_t count() const { return variables_.size(); }
  /// `index` is empty for a variable without indices. Null if there is no such value.
  const Value* find(VariableId id, const std::string& index) const;
  const Elements& elements(VariableId id) const { return variables_[id].elements; }
  /// Whether the variable has this value at any index.
  bool contains(VariableId id, const Value& value);

  void set(VariableId id, const std::string& index, Value value);
  void unset(VariableId id);

  Mark mark() const { return {plain_changes_.size(), element_changes_.size()}; }
  void undo_to(Mark mark);
  /// Frees what is only needed to undo to a later mark than this.
  void drop_marks_after(Mark mark);

 private:
  struct Variable {
    std::optional<Value> plain;
    Elements elements;
    /// How many elements have each value. Kept from the first time that it is asked for.
    std::optional<std::unordered_map<std::string, int>> tally;
  };

  struct Change {
    VariableId id;
    std::string index;
    std::optional<Value> before;
  };

  /// Returns what was there.
  std::optional<Value> exchange(VariableId id, const std::string& index,
                                std::optional<Value> value);

  std::vector<Variable> variables_;
  bool can_undo_;
  std::vector<Change> plain_changes_;
  std::vector<Change> element_changes_;
};

}  // namespace tempter::grammar
