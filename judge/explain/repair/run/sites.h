// Where in C, C++ or Java the choice between an edit and the original can be made at run time.
//
// `x < n` can become `(on ? (x <= n) : (x < n))`. But what is assigned to, an array or a stream
// cannot stand in a `?:`, so there the choice moves up to a larger expression or to the statement.
// An array size or a case label allows no choice at all.
#pragma once

#include <optional>
#include <vector>

#include "judge/explain/repair/edit.h"

namespace tempter {

enum class SiteKind : std::uint8_t {
  Value,
  Condition,
  /// An expression in the head of a `for`, whose value nothing uses.
  Effect,
  Statement,
  /// An entry of a global table in C, which is overwritten before main begins.
  TableEntry,
  Before,
  After,
  Declaration,
};

/// What an edit does at one node.
struct Site {
  SiteKind kind = SiteKind::Value;
  const Node* node = nullptr;
  /// In place of all of the node, or beside it.
  std::string code;

  bool replaces() const { return kind <= SiteKind::TableEntry; }
};

/// Nothing if the edit takes a build of its own.
std::optional<std::vector<Site>> sites_of(const Outline& outline, const Edit& edit);

/// Whether one of the two replaces a node that holds a site of the other.
bool hide_one_another(const std::vector<Site>& one, const std::vector<Site>& other);

/// A `constexpr` function, in which nothing can be switched or counted.
bool is_compile_time(const Outline& outline, const Node& node);

}  // namespace tempter
