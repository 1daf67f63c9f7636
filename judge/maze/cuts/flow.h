// What can be told of a program's control flow and writes without following it.
#pragma once

#include <set>
#include <vector>

#include "judge/explain/outline/outline.h"

namespace tempter::cuts {

class Flow {
 public:
  Flow(const Outline& outline, const Node& search);

  /// Whether running `node` may call the search. Defining a function does not.
  bool leads_to_search(const Node& node) const { return leads_[static_cast<std::size_t>(node.id)]; }
  /// The search itself, or a function that may call it.
  bool is_on_the_way(const Node* function) const { return on_the_way_.contains(function); }

  /// The variables that running `node` may change, by itself or in any helper that it calls.
  std::set<const Variable*> written_in(const Node& node) const;

 private:
  void add_writes(const Node& node, std::set<const Node*>& entered,
                  std::set<const Variable*>& written) const;
  bool mark(const Node& node);

  const Node& search_;
  std::set<const Node*> on_the_way_;
  std::vector<bool> leads_;
};

/// False if every way through `statement` ends in a jump.
bool falls_through(const Node& statement);
bool is_jump(const Node& statement);

/// The outermost function, or the file, from which `call` is reached.
const Node& starting_point(const Outline& outline, const Node& call);

/// The argument that `call` gives for the parameter at `index` of its callee, or null.
const Node* argument_for(const Node& call, std::size_t index);

}  // namespace tempter::cuts
