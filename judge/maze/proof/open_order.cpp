#include "judge/maze/proof/open_order.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

/// The library's functions that change nothing.
constexpr auto kPureFunctions = std::to_array<std::string_view>(
    {"abs",     "labs",  "llabs", "fabs",  "min",       "max",  "strlen",  "size",
     "length",  "empty", "begin", "end",   "make_pair", "pair", "isdigit", "isalpha",
     "isspace", "c_str", "at",    "front", "back",      "top",  "acos",    "atan"});

/// Places in memory.
struct Places {
  std::set<const Variable*> variables;
  /// Through a pointer or a reference, so perhaps any variable.
  bool has_any = false;
  /// The input and the output.
  bool has_streams = false;

  bool is_empty() const { return variables.empty() && !has_any && !has_streams; }
  bool has_memory() const { return has_any || !variables.empty(); }
  bool meets(const Places& other) const {
    return (has_streams && other.has_streams) || (has_any && other.has_memory()) ||
           (other.has_any && has_memory()) ||
           std::ranges::any_of(variables, [&](const Variable* variable) {
             return other.variables.contains(variable);
           });
  }
  void add(const Places& other) {
    variables.insert(other.variables.begin(), other.variables.end());
    has_any = has_any || other.has_any;
    has_streams = has_streams || other.has_streams;
  }
  bool operator==(const Places&) const = default;
};

struct Effects {
  /// Those that are changed too.
  Places used;
  Places changed;

  void add(const Effects& other) {
    used.add(other.used);
    changed.add(other.changed);
  }
  void change(const Places& places) { add({places, places}); }
  bool clashes_with(const Effects& other) const {
    return changed.meets(other.used) || other.changed.meets(used);
  }
  bool operator==(const Effects&) const = default;
};

bool is_fixed_array(const Node& node) {
  return node.type.kind == TypeKind::Array && !node.type.sizes.empty() && node.type.sizes[0] > 0 &&
         (node.variable == nullptr || node.variable->storage != Storage::Parameter);
}

/// Where the value of an expression is kept, or what it points at.
Places place_of(const Node& node) {
  if (node.is(NodeKind::Unary, "&") || (node.is(NodeKind::Index) && is_fixed_array(node.child(0))))
    return place_of(node.child(0));
  if (node.is(NodeKind::Member) && node.child(0).type.kind == TypeKind::Record &&
      (node.variable == nullptr || !node.variable->is_reference))
    return place_of(node.child(0));
  if (!node.is(NodeKind::Name)) return {.has_any = true};
  // The library's own, such as std::cin or a constant, or a function.
  if (node.variable == nullptr) return {};
  if (node.variable->is_reference || node.variable->storage == Storage::Field)
    return {.has_any = true};
  return {{node.variable}};
}

bool is_in_memory(const Node& node) {
  return node.is(NodeKind::Name) || node.is(NodeKind::Index) || node.is(NodeKind::Member) ||
         node.is(NodeKind::Unary, "*");
}

bool handles_a_record(const Node& node) {
  const auto is_record = [](const Node* each) {
    return each->type.kind == TypeKind::Record ||
           (each->type.kind == TypeKind::Unknown && !each->is(NodeKind::Empty));
  };
  return !is_statement(node) && !node.children.empty() &&
         (is_record(&node) || std::ranges::any_of(node.children, is_record));
}

/// It may run without a call that names it.
bool runs_unnamed(const Node& function) {
  const Node* owner = enclosing(function, NodeKind::Class);
  return function.text.empty() || function.text.starts_with("operator") ||
         function.text.starts_with('~') ||
         (owner != nullptr && function.text.substr(0, function.text.find('<')) == owner->text);
}

/// The compiler decides how many copies of an object it makes.
bool runs_for_each_copy(const Node& function) {
  const Node* owner = enclosing(function, NodeKind::Class);
  const std::vector<const Variable*> parameters = parameters_of(function);
  return function.text.starts_with('~') ||
         (runs_unnamed(function) && !function.text.starts_with("operator") && !parameters.empty() &&
          parameters[0] != nullptr &&
          parameters[0]->type.record == (owner != nullptr ? owner->text : function.text) &&
          !function.text.empty());
}

class OrderCheck {
 public:
  explicit OrderCheck(const Outline& outline) : outline_(outline) {
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (const Node& node : outline.nodes()) {
        if (!node.is(NodeKind::Function) && !node.is(NodeKind::Class)) continue;
        const Effects effects = seen_from_outside(node);
        has_grown = has_grown || effects != std::exchange(of_functions_[&node], effects);
        if (node.is(NodeKind::Class) || runs_unnamed(node)) unnamed_.add(effects);
        // Its initialisers are not shown, and may read through a pointer.
        if (node.is(NodeKind::Function) && runs_unnamed(node)) unnamed_.used.has_any = true;
      }
    }
  }

  std::optional<int> first_line() const {
    for (const Node& node : outline_.nodes()) {
      if (has_open_order(node)) return node.line;
    }
    return std::nullopt;
  }

 private:
  /// Of a function, or of the first values of a class's members.
  Effects seen_from_outside(const Node& node) const {
    Effects effects;
    for (const Node* part : node.children) {
      if (!node.is(NodeKind::Class) || !part->is(NodeKind::Function))
        effects.add(effects_of(*part));
    }
    const auto is_its_own = [&](const Variable* variable) {
      return variable->storage != Storage::Global && variable->declaration != nullptr &&
             is_within(*variable->declaration, node);
    };
    std::erase_if(effects.used.variables, is_its_own);
    std::erase_if(effects.changed.variables, is_its_own);
    return effects;
  }

  /// The library may change whatever it is given a pointer or a reference to.
  static void add_library_call(const Node& call, Effects& effects) {
    effects.change({.has_streams = true});
    const bool reads_into_operand = !call.is(NodeKind::Binary, "<<");
    for (const Node* operand : call.children) {
      if (operand->is(NodeKind::Text) || operand->is(NodeKind::Empty) ||
          operand->is(NodeKind::Binary, call.text))
        continue;
      const bool is_pointer = operand->type.kind == TypeKind::Array && !is_fixed_array(*operand) &&
                              !operand->is(NodeKind::Unary, "&");
      if (is_pointer) {
        effects.change({.has_any = true});
      } else if (operand->is(NodeKind::Unary, "&") ||
                 (is_in_memory(*operand) && (reads_into_operand || operand == call.children[0]))) {
        effects.change(place_of(*operand));
      }
    }
  }

  void add_own_effects(const Node& node, Effects& effects) const {
    const bool is_constant = node.variable != nullptr && node.variable->is_constant &&
                             !node.variable->is_reference && node.is(NodeKind::Name) &&
                             node.type.is_whole();
    if (is_in_memory(node) && !is_constant) effects.used.add(place_of(node));
    if (node.is(NodeKind::Assignment) || node.is(NodeKind::Unary, "++") ||
        node.is(NodeKind::Unary, "--"))
      effects.change(place_of(node.child(0)));
    if (handles_a_record(node)) effects.add(unnamed_);
    if (node.is(NodeKind::Call) && node.callee != nullptr) {
      if (const auto known = of_functions_.find(node.callee); known != of_functions_.end())
        effects.add(known->second);
    } else if (node.is(NodeKind::Call) && std::ranges::count(kPureFunctions, node.text) == 0) {
      add_library_call(node, effects);
      // It may be a pointer to one of the program's own functions.
      if (node.text.empty() ||
          std::ranges::count(outline_.variables(), node.text, &Variable::name) > 0)
        effects.change({.has_any = true});
    } else if ((node.is(NodeKind::Binary, "<<") || node.is(NodeKind::Binary, ">>")) &&
               !node.child(0).type.is_whole()) {
      add_library_call(node, effects);
    }
  }

  Effects effects_of(const Node& node) const {
    Effects effects;
    for (const Node* each : subtree(node)) add_own_effects(*each, effects);
    return effects;
  }

  /// What it takes to find the place, without using it.
  Effects effects_of_finding(const Node& place) const {
    if (!is_in_memory(place)) return effects_of(place);
    Effects effects;
    for (const Node* part : place.children) {
      const bool is_the_whole = part == place.children[0] &&
                                (is_fixed_array(*part) || (place.is(NodeKind::Member) &&
                                                           part->type.kind == TypeKind::Record));
      effects.add(is_the_whole ? effects_of_finding(*part) : effects_of(*part));
    }
    return effects;
  }

  static bool changes_in_place(const Node& value, const Places& target) {
    return std::ranges::any_of(subtree(value), [&](const Node* each) {
      return (each->is(NodeKind::Assignment) || each->is(NodeKind::Unary, "++") ||
              each->is(NodeKind::Unary, "--")) &&
             place_of(each->child(0)).meets(target) &&
             // In `a[i] = a[j] = 0` the two stores are of one value.
             (each != &value || !each->is(NodeKind::Assignment, "="));
    });
  }

  bool has_open_order(const Node& node) const {
    if (node.is(NodeKind::Function) && runs_for_each_copy(node)) {
      const Places& changed = of_functions_.at(&node).changed;
      return !changed.variables.empty();
    }
    if (node.is(NodeKind::Assignment, "=")) {
      return effects_of_finding(node.child(0)).clashes_with(effects_of(node.child(1))) ||
             changes_in_place(node.child(1), place_of(node.child(0)));
    }
    // Default arguments are evaluated among the others, at each call.
    if (node.is(NodeKind::Declarator) && node.parent->is(NodeKind::Function))
      return !effects_of(node).changed.is_empty() ||
             (!node.children.empty() && !effects_of(node.child(0)).used.is_empty());
    const bool is_in_order =
        is_logical(node) || node.is(NodeKind::Binary, ",") || node.is(NodeKind::Conditional);
    if (node.kind < NodeKind::Declarator || is_in_order || node.children.size() < 2) return false;
    // `cin >> a >> a` reads in order, as each operator needs the result of the one before.
    const bool takes_a_place = node.is(NodeKind::Binary, ">>") && !node.child(0).type.is_whole();
    Effects earlier;
    for (const Node* operand : node.children) {
      const Effects effects = takes_a_place ? effects_of_finding(*operand) : effects_of(*operand);
      if (effects.clashes_with(earlier)) return true;
      earlier.add(effects);
    }
    return false;
  }

  const Outline& outline_;
  std::map<const Node*, Effects> of_functions_;
  /// Of constructors, operators and their like.
  Effects unnamed_;
};

}  // namespace

std::optional<int> line_of_open_order(const Outline& outline) {
  if (const std::optional<std::int64_t> unlisted = outline.root().value)
    return outline.line_at(static_cast<std::size_t>(*unlisted));
  return OrderCheck(outline).first_line();
}

}  // namespace tempter
