// Collects edits, and answers what every source of edits asks about the code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/outline/queries.h"
#include "judge/explain/repair/edit.h"
#include "judge/explain/repair/style.h"

namespace tempter {

class EditList {
 public:
  explicit EditList(const Outline& outline) : outline_(outline), style_(style_of(outline)) {}

  const Outline& outline() const { return outline_; }
  const Style& style() const { return style_; }
  const Spelling& spelling() const { return outline_.spelling(); }
  const Rules& rules() const { return outline_.rules(); }

  std::string text(Range range) const;
  std::string text(const Node& node) const { return text(node.range); }
  /// With the brackets that are written around it.
  Range bracketed(const Node& expression) const;
  /// In brackets if it would not hold together as an operand of `outline_operator`.
  std::string operand(const Node& expression, std::string_view outline_operator) const;

  // Statements in the language and the style of the program, given without their ends.
  std::string statement(std::string_view code) const;
  std::string if_statement(std::string_view condition, std::string_view code) const;
  /// That `condition` does not hold.
  std::string negation(const Node& condition) const;

  /// An edit that changes nothing, or text that is not the node's own, is left out.
  void add(Edit edit);
  void replace(EditKind kind, double cost, const Node& node, std::string code);
  /// `code` takes the place of `part`, and may change how the operators around `node` bind.
  void replace_part(EditKind kind, double cost, const Node& node, Range part, std::string code);
  void insert(EditKind kind, double cost, Change insertion);

  /// Calls `propose`, unless the row of the table "edit" that is called `name` is switched off.
  void add_from(std::string_view name, const std::function<void()>& propose);

  std::vector<Edit> take() { return std::move(edits_); }

 private:
  const Outline& outline_;
  Style style_;
  std::vector<Edit> edits_;
};

Change replacing(const Node& node, std::string code);
Change removing(const Node& statement);
Change before(const Node& statement, std::string code);
Change behind(const Node& statement, std::string code);
/// Before the first statement of a body, which may lack braces. Its node is null if there is none.
Change at_start_of(const Node& body, std::string code);
/// The #include of a C header, such as "string", unless `function` is sure to be declared already.
std::vector<Change> including(const EditList& list, std::string_view header,
                              std::string_view function);

std::string without_blanks(std::string text);

/// Higher binds tighter. Any expression that is not an operator's is the tightest.
int binding_of(std::string_view binary_operator);
int binding_of(const Node& expression);

/// A statement that runs, and beside which another may stand.
bool is_listed(const Node& node);
/// Those of a Block, or a body without braces itself.
std::vector<const Node*> statements_in(const Node& body);
/// Whether the statement after it can be reached from it.
bool falls_through(const Node& statement);
/// The loop that a `break` at `node` would leave, or null.
const Node* loop_around(const Node& node);
bool returns_a_value(const Node& function);
/// Tested by an `if`, a loop, `?:` or a logical operator.
bool is_condition(const Node& expression);
/// Whether every variable that `code` names, and does not declare, can be named at `place`.
bool can_stand_at(const Outline& outline, const Node& code, const Node& place);
/// A whole number, as far as can be told. Python's variables are judged by how they are used.
bool is_number(const Outline& outline, const Variable& variable);

}  // namespace tempter
