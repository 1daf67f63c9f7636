#include "judge/maze/cuts/trust.h"

#include <algorithm>

#include "judge/explain/outline/queries.h"
#include "judge/maze/cuts/flow.h"

namespace tempter::cuts {
namespace {

bool is_count(Quantity quantity) {
  return quantity == Quantity::Walls || quantity == Quantity::OpenCells;
}

/// It tests what a cell or a character holds, and no number.
bool tests_only_content(const Node& test) {
  if (is_logical(test))
    return std::ranges::all_of(test.children,
                               [](const Node* part) { return tests_only_content(*part); });
  const auto is_content = [](const Node& part) {
    return part.is(NodeKind::Index) || part.type.kind == TypeKind::Char || part.is(NodeKind::Text);
  };
  const bool compares = is_comparison(test) || test.is(NodeKind::Binary, "in");
  return is_content(test) || (compares && (is_content(test.child(0)) || is_content(test.child(1))));
}

/// No choice is made in it, but on what cells hold.
bool is_plain_value(const Node& value) {
  if (value.value || tests_only_content(value)) return true;
  const bool is_arithmetic = value.text == "+" || value.text == "-" || value.text == "*" ||
                             value.text == "<<" || value.text == ",";
  if (value.is(NodeKind::Binary) && !is_arithmetic && value.text != "/" && value.text != "%" &&
      value.text != "//")
    return false;
  if (value.is(NodeKind::Conditional) && !tests_only_content(value.child(0))) return false;
  return !value.is(NodeKind::Unary, "!") &&
         std::ranges::all_of(value.children,
                             [](const Node* part) { return is_plain_value(*part); });
}

class WriteChecker {
 public:
  WriteChecker(const Role& role, const Roles& roles, const Outline& outline)
      : role_(role), roles_(roles), outline_(outline), variable_(*role.slot->variable) {}

  bool passes() const {
    std::vector<const Node*> writes{variable_.declaration};
    for (const Node* use : variable_.uses) {
      while (use->parent->is(NodeKind::Member) ||
             (use->parent->is(NodeKind::Index) && use == &use->parent->child(0)))
        use = use->parent;
      if (is_written(*use) || is_bound_to_a_reference(*use)) writes.push_back(use);
    }
    return has_plain_arguments() &&
           std::ranges::all_of(writes, [&](const Node* write) { return is_plain(*write); }) &&
           (!is_count(role_.quantity) || variable_.storage == Storage::Parameter ||
            std::ranges::any_of(writes, [&](const Node* write) { return is_reset(*write); }));
  }

 private:
  static bool is_bound_to_a_reference(const Node& use) {
    const Node& user = *use.parent;
    return user.is(NodeKind::Declarator) && user.variable != nullptr &&
           user.variable->is_reference && !user.variable->is_constant;
  }

  bool has_plain_arguments() const {
    if (variable_.storage != Storage::Parameter) return true;
    const Node* function = variable_.declaration->parent;
    const std::vector<const Variable*> parameters = parameters_of(*function);
    const auto index =
        static_cast<std::size_t>(std::ranges::find(parameters, &variable_) - parameters.begin());
    return std::ranges::all_of(outline_.nodes(), [&](const Node& call) {
      const Node* argument = call.callee == function ? argument_for(call, index) : nullptr;
      return argument == nullptr || is_plain_value(*argument);
    });
  }

  bool is_plain(const Node& write) const {
    const Node* user = write.parent;
    while (user->is(NodeKind::List)) user = user->parent;
    const bool is_read_into = user->is(NodeKind::Unary, "&") && user->parent->is(NodeKind::Call) &&
                              user->parent->callee == nullptr;
    if (is_bound_to_a_reference(write) || (user->is(NodeKind::Unary, "&") && !is_read_into))
      return false;
    // A helper that is handed a side or the time reads it in. What it does to a count is not
    // followed.
    if (user->is(NodeKind::Call) &&
        (is_count(role_.quantity) || enclosing(write, NodeKind::If) != nullptr))
      return false;
    if (write.is(NodeKind::Declarator)) return is_plain_value(write.child(0));
    if (user->is(NodeKind::Assignment) && !is_plain_value(user->child(1))) return false;
    return !is_fixed(role_.quantity) || is_always_reached(write);
  }

  /// The test by which the loop over the cases ends, or a cut that comes after the maze is read.
  bool is_outside_the_reading(const Node& statement, const Node& write) const {
    const bool holds_the_search = std::ranges::any_of(
        roles_.first_calls, [&](const Node* call) { return is_within(*call, statement); });
    return holds_the_search || (statement.is(NodeKind::If) && is_within(write, statement.child(0)));
  }

  bool is_always_reached(const Node& write) const {
    for (const Node* above = write.parent;
         above != nullptr && above != roles_.case_loop && !above->is(NodeKind::Function);
         above = above->parent) {
      if (is_outside_the_reading(*above, write)) continue;
      if (above->is(NodeKind::If) || above->is(NodeKind::Conditional) ||
          above->is(NodeKind::OtherStatement, "switch")) {
        if (!tests_only_content(above->child(0))) return false;
      } else if (above->is(NodeKind::Loop)) {
        if (!goes_over_every_cell(*above)) return false;
      } else if (is_logical(*above) && statement_of(*above)->is(NodeKind::ExpressionStatement) &&
                 !tests_only_content(above->child(0))) {
        return false;
      }
    }
    return true;
  }

  static bool goes_over_every_cell(const Node& loop) {
    const Node* condition = condition_of(loop);
    if (condition != nullptr && is_logical(*condition) && !tests_only_content(*condition))
      return false;
    return std::ranges::all_of(subtree(loop), [&](const Node* part) {
      const Node* test = is_jump(*part) ? enclosing(*part, NodeKind::If) : nullptr;
      return test == nullptr || !is_within(*test, loop) || tests_only_content(test->child(0));
    });
  }

  bool is_reset(const Node& write) const {
    const Node* value = assigned_value(write);
    if (value == nullptr || (write.is(NodeKind::Declarator) && value->in_constant &&
                             variable_.storage == Storage::Global))
      return false;
    if (std::ranges::any_of(subtree(*value),
                            [&](const Node* part) { return part->variable == &variable_; }))
      return false;
    if (roles_.case_loop == nullptr) return false;
    if (write.is(NodeKind::Declarator) && variable_.storage == Storage::Field) {
      return std::ranges::any_of(subtree(*roles_.case_loop), [&](const Node* part) {
        return (part->is(NodeKind::Call) || part->is(NodeKind::Declarator)) &&
               part->type.record == variable_.scope->text;
      });
    }
    const Node* function = enclosing(write, NodeKind::Function);
    return is_within(write, *roles_.case_loop) ||
           (function != nullptr && function != enclosing(*roles_.case_loop, NodeKind::Function));
  }

  const Role& role_;
  const Roles& roles_;
  const Outline& outline_;
  const Variable& variable_;
};

}  // namespace

bool keeps_its_role(const Role& role, const Roles& roles, const Outline& outline) {
  return WriteChecker(role, roles, outline).passes();
}

}  // namespace tempter::cuts
