// What each variable holds, while a program is followed.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "judge/maze/cuts/term.h"
#include "judge/maze/roles/roles.h"

namespace tempter::cuts {

/// A variable, and a selector as in Slot.
using Place = std::pair<const Variable*, std::string>;

/// A variable holds what it was last given, if that is understood, and otherwise what its role
/// says. So a loop that reads the maze need not be followed: it is enough to forget what it writes.
class Variables {
 public:
  using Values = std::map<Place, Term>;

  Variables(const Tracer& tracer, const Roles& roles);

  std::optional<Place> place_of(const Node& expression) const;
  /// The selectors of the numbers inside `variable`, such as ".x".
  std::vector<std::string> parts_of(const Variable* variable) const;
  const Role* role_at(const Place& place) const;

  Term get(const Place& place);
  void set(const Place& place, const Term& value);
  void forget(const std::set<const Variable*>& written);
  /// From here on, the roles of the current cell and the steps mean any state of a search.
  void enter_search(const std::set<const Variable*>& written_in_search);

  const Values& values() const { return values_; }
  void restore(Values values) { values_ = std::move(values); }
  /// After an `if`, where the present values are those of its else.
  void merge(const Term& condition, const Values& if_true);

  Term meaning_of(const Role& role) const;
  const std::map<std::string, std::string>& meanings_used() const { return meanings_used_; }

 private:
  Term first_value(const Place& place);
  Term quantity(Quantity wanted) const;

  const Tracer& tracer_;
  const Roles& roles_;
  std::map<Place, const Role*> role_at_;
  Values values_;
  bool in_search_ = false;
  /// An earlier visit may have changed them, in a way that no probe showed.
  std::set<const Variable*> changed_by_search_;
  std::map<std::string, std::string> meanings_used_;
};

}  // namespace tempter::cuts
