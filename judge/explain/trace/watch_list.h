// Which numbers and arrays of a program are watched, and where each of them can be read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/explain/trace/trace.h"

namespace tempter {

class WatchList {
 public:
  /// Without parts, only whole variables are slots.
  WatchList(const Outline& outline, bool with_parts);
  WatchList(const WatchList&) = delete;
  WatchList& operator=(const WatchList&) = delete;

  const Outline& outline() const { return outline_; }
  const std::vector<Slot>& slots() const { return slots_; }
  /// Those that code before `statement` can read without breaking a rule of the language.
  std::vector<const Slot*> readable_at(const Node& statement) const;

  /// What `n`, `door.x`, `start[0]` or a Declarator names, or null.
  const Slot* slot_of(const Node& expression) const { return slot_of_node_[index_of(expression)]; }
  /// The array of which `expression` is an element, or null.
  const Array* array_of(const Node& expression) const {
    return array_of_node_[index_of(expression)];
  }

 private:
  static std::size_t index_of(const Node& node) { return static_cast<std::size_t>(node.id); }
  void note_array(const Node& node);

  const Outline& outline_;
  std::vector<Slot> slots_;
  std::map<std::string, Array> arrays_;
  std::vector<const Slot*> slot_of_node_;
  std::vector<const Array*> array_of_node_;
};

/// The subscripts of `cells[x][y].seen`, from left to right.
std::vector<const Node*> element_subscripts(const Node& element);

}  // namespace tempter
