// Text is only ever inserted, before and after nodes, so whatever the outline does not understand
// stays as it was.
#include "judge/explain/trace/instrument.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/explain/outline/java_rules.h"
#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

struct Wrapping {
  std::string before;
  std::string after;
};

bool is_tested(const Node& node) {
  return is_logical(*node.parent) || condition_of(*node.parent) == &node;
}

/// Whether a copy of its value may take its place: the library may want the variable itself.
bool may_be_copied(const Node& node, const Rules& rules) {
  const Node& user = *node.parent;
  if (is_written(node) || user.is(NodeKind::Other)) return false;
  if (user.is(NodeKind::OtherStatement)) return user.text == "switch";
  if (!rules.has_references) return true;
  if (user.is(NodeKind::Declarator))
    return user.variable != nullptr && !user.variable->is_reference;
  if (user.is(NodeKind::Binary, ">>")) return user.type.is_whole();
  return !user.is(NodeKind::Call) || user.callee != nullptr || user.text.ends_with("abs");
}

bool is_reported(const Node& node, const Rules& rules) {
  if (!node.has_own_text || node.value || node.kind <= NodeKind::Declarator) return false;
  if (is_tested(node)) return true;
  if (rules.declares_types && !node.type.is_whole()) return false;
  if (is_logical(node) || is_comparison(node)) return true;
  const Node& user = *node.parent;
  switch (node.kind) {
    case NodeKind::Name:
    case NodeKind::Member:
    case NodeKind::Index:
      return may_be_copied(node, rules) &&
             (user.kind < NodeKind::Call || user.kind > NodeKind::Member ||
              &user.child(0) != &node);
    case NodeKind::Call:
      return true;
    case NodeKind::Assignment:
      return rules.assignments_have_values && !is_written(node);
    case NodeKind::Unary:
      if (node.text == "++" || node.text == "--") return !is_written(node);
      if (node.text == "*") return may_be_copied(node, rules);
      [[fallthrough]];
    case NodeKind::Binary:
    case NodeKind::Conditional:
    case NodeKind::Cast:
      return user.is(NodeKind::Index) || user.is(NodeKind::Return) ||
             (!rules.assignments_have_values && user.is(NodeKind::Assignment));
    default:
      return false;
  }
}

class Instrumenter {
 public:
  explicit Instrumenter(const WatchList& watched)
      : watched_(watched), outline_(watched.outline()), rules_(outline_.rules()) {}

  std::string source() {
    if (rules_.is_c_family) include_runtime();
    visit(outline_.root(), !rules_.has_braces);
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, inserted] : insertions_) {
      text.append(outline_.source(), copied, offset - copied).append(inserted);
      copied = offset;
    }
    return text.append(outline_.source(), copied);
  }

 private:
  /// After the program's own includes, which a precompiled header must begin with.
  void include_runtime() {
    if (outline_.root().children.empty()) return;
    const Node& first = outline_.root().child(0);
    // A `typedef` or an attribute before it is no part of its range.
    const std::size_t line_start = outline_.source().rfind('\n', first.range.begin) + 1;
    insertions_.emplace(line_start,
                        fmt::format("#include \"tempter_trace.h\"\n#line {}\n", first.line));
  }

  void visit(const Node& node, bool runs) {
    const bool has_frame_of_its_own =
        !rules_.has_braces &&
        (node.is(NodeKind::Function, "") || node.is(NodeKind::Other, "comprehension"));
    if (node.in_constant || has_frame_of_its_own) return;
    if (node.is(NodeKind::Class) || node.is(NodeKind::Function)) runs = node.is(NodeKind::Function);
    std::vector<std::pair<Range, Wrapping>> wrappings;
    if (runs && node.parent != nullptr) wrappings = wrappings_of(node);
    for (const auto& [range, text] : wrappings) insertions_.emplace(range.begin, text.before);
    for (const Node* child : node.children) visit(*child, runs);
    std::ranges::reverse(wrappings);
    for (const auto& [range, text] : wrappings) insertions_.emplace(range.end, text.after);
  }

  std::vector<std::pair<Range, Wrapping>> wrappings_of(const Node& node) const {
    if (node.is(NodeKind::Block)) {
      if (!node.parent->is(NodeKind::Function) || !reports_calls(*node.parent)) return {};
      return {{{first_offset_in(node), node.range.end - 1}, call_wrapping(*node.parent)}};
    }
    if (is_statement(node)) {
      if (!is_hooked(node)) return {};
      if (!rules_.has_braces) return {python_statement(node)};
      const bool needs_braces =
          node.parent->kind != NodeKind::Block && !node.is(NodeKind::Declaration);
      return {{node.range, {(needs_braces ? "{" : "") + hook(node), needs_braces ? "}" : ""}}};
    }
    if (rules_.is_managed) {
      const std::string value(java_first_value(node));
      if (!value.empty() && !node.variable->is_constant) return {{node.range, {"", value}}};
    }
    if (!is_reported(node, rules_)) return {};
    return {{node.range, value_wrapping(node)}};
  }

  bool reports_calls(const Node& function) const {
    return rules_.has_braces && !body_of(function).in_macro;
  }

  bool calls_constructor(const Node& statement) const {
    return rules_.is_managed && statement.is(NodeKind::ExpressionStatement) &&
           (statement.child(0).is(NodeKind::Call, "super") ||
            statement.child(0).is(NodeKind::Call, "this"));
  }

  /// Nothing may come before a Java constructor's call of another.
  std::size_t first_offset_in(const Node& body) const {
    const bool must_wait = !body.children.empty() && calls_constructor(body.child(0));
    return must_wait ? body.child(0).range.end : body.range.begin + 1;
  }

  Wrapping call_wrapping(const Node& function) const {
    return {fmt::format(fmt::runtime(outline_.spelling().trace_enter), function.id),
            fmt::format(fmt::runtime(outline_.spelling().trace_leave), function.id)};
  }

  bool is_hooked(const Node& statement) const {
    const Node& above = *statement.parent;
    if (!statement.has_own_text || (above.is(NodeKind::Loop) && &body_of(above) != &statement)) {
      return false;
    }
    if (statement.is(NodeKind::OtherStatement)) {
      const std::string& word = statement.text;
      return word == "throw" || word == "goto" || word == "pass" || word == "switch";
    }
    if (statement.is(NodeKind::Declaration)) return above.is(NodeKind::Block);
    // Braces would part a Java loop from its label.
    if (rules_.is_managed && above.is(NodeKind::OtherStatement, "label")) return false;
    return !calls_constructor(statement);
  }

  std::string hook(const Node& statement) const {
    const std::string_view runtime = outline_.spelling().trace_prefix;
    std::string text;
    for (const Slot* slot : watched_.readable_at(statement)) {
      const std::string& name = slot->variable->name;
      if (rules_.is_managed && !slot->selector.empty()) {
        text += slot->selector[0] == '.'
                    ? fmt::format("if({}!=null)", name)
                    : fmt::format("if({0}!=null&&{0}.length>{1})", name, slot->selector[1]);
      }
      text += fmt::format("{}watch({},{});", runtime, slot->id, slot->text());
    }
    return text + fmt::format("{}statement({});", runtime, statement.id);
  }

  /// A compound statement must begin its line, so its hook goes into what it tests.
  std::pair<Range, Wrapping> python_statement(const Node& statement) const {
    std::string slots;
    for (const Slot* slot : watched_.readable_at(statement)) {
      const std::string& selector = slot->selector;
      slots += fmt::format("({},'{}',{:d},{}),", slot->id, slot->variable->name,
                           slot->variable->storage == Storage::Global,
                           selector.empty()     ? "None"
                           : selector[0] == '[' ? selector.substr(1, 1)
                                                : "'" + selector.substr(1) + "'");
    }
    const Node* function = enclosing(statement, NodeKind::Function);
    const std::string call = fmt::format("_tempter_statement({},{},({}))", statement.id,
                                         function != nullptr ? function->id : 0, slots);
    if (!statement.is(NodeKind::If) && !statement.is(NodeKind::Loop)) {
      return {statement.range, {call + "; ", ""}};
    }
    return {statement.child(statement.is(NodeKind::If) ? 0 : 1).range,
            {" " + call + " and (", ")"}};
  }

  Wrapping value_wrapping(const Node& node) const {
    const bool is_truth = !node.type.is_whole() || node.type.kind == TypeKind::Bool;
    // C takes any type for a condition, and Python any value.
    const bool is_c = rules_.is_c_family;
    return {fmt::format(" {}value({},{}(", outline_.spelling().trace_prefix, node.id,
                        is_c && is_truth ? "!!" : ""),
            !rules_.declares_types && is_tested(node) ? "),1)" : "))"};
  }

  const WatchList& watched_;
  const Outline& outline_;
  const Rules& rules_;
  /// Those at one offset stay in the order in which they were made.
  std::multimap<std::size_t, std::string> insertions_;
};

}  // namespace

std::string instrumented_source(const WatchList& watched) { return Instrumenter(watched).source(); }

}  // namespace tempter
