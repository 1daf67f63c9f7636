#include "judge/explain/repair/edits/widening.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/scan.h"
#include "judge/explain/outline/queries.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool may_overflow(const Node& node) {
  const bool computes = node.is(NodeKind::Binary) || node.is(NodeKind::Assignment);
  return computes && node.type.kind == TypeKind::Integer && !node.value &&
         (node.text.starts_with('+') || node.text.starts_with('-') || node.text.starts_with('*') ||
          node.text.starts_with("<<"));
}

class Widening {
 public:
  Widening(const Outline& outline, int line)
      : outline_(outline), bare_(bare_code(outline.source())) {
    for (const Node& node : outline.nodes()) {
      if (node.line != line || !may_overflow(node)) continue;
      sources_.insert(&node);
      if (node.is(NodeKind::Assignment)) widen(root_variable(node.child(0)));
    }
    for (std::size_t before = SIZE_MAX; std::exchange(before, types_.size()) != types_.size();) {
      for (const Node& node : outline.nodes()) follow(node);
    }
  }

  /// Those on the line come first.
  std::vector<Change> changes() const {
    std::vector<Change> changes;
    for (const Node* source : sources_) {
      const bool has_wide_side =
          std::ranges::any_of(source->children, [&](const Node* side) { return is_wide(*side); });
      if (has_wide_side || !source->is(NodeKind::Binary)) continue;
      changes.push_back(prefixing(source->range.begin, "(long long)"));
    }
    for (const std::size_t word : types_)
      changes.push_back({Action::Replace, nullptr, {word, word + 3}, "long long"});
    for (const Node& node : outline_.nodes()) {
      if (node.is(NodeKind::Call, "printf") || node.is(NodeKind::Call, "scanf"))
        add_formats(node, changes);
    }
    return changes;
  }

 private:
  /// A replacement must take some text.
  Change prefixing(std::size_t at, const char* prefix) const {
    return {Action::Replace, nullptr, {at, at + 1}, prefix + outline_.source().substr(at, 1)};
  }

  /// The offset of the `int` that gives a declarator or a function its type.
  std::optional<std::size_t> type_of(const Node& named) const {
    const Node& whole = named.parent->is(NodeKind::Declaration) ? *named.parent : named;
    const std::string_view text =
        std::string_view(bare_).substr(whole.range.begin, whole.range.end - whole.range.begin);
    const std::string_view head = text.substr(0, text.find_first_of("=,;(["));
    const std::vector<std::size_t> words = find_word(head, "int");
    if (words.empty() || !find_word(head, "long").empty() || named.text == "main")
      return std::nullopt;
    return whole.range.begin + words[0];
  }

  void widen(const Node& named) {
    if (const std::optional<std::size_t> word = type_of(named)) types_.insert(*word);
  }
  void widen(const Variable* variable) {
    if (variable != nullptr) widen(*variable->declaration);
  }

  bool is_wide(const Node& value) const {
    const Variable* variable = root_variable(value);
    const Node* named = value.callee != nullptr ? value.callee
                        : variable != nullptr   ? variable->declaration
                                                : nullptr;
    if (named != nullptr) return types_.contains(type_of(*named).value_or(SIZE_MAX));
    if (is_comparison(value) || is_logical(value) || value.is(NodeKind::Cast)) return false;
    return sources_.contains(&value) ||
           std::ranges::any_of(value.children, [&](const Node* part) { return is_wide(*part); });
  }

  void follow(const Node& node) {
    if (node.is(NodeKind::Assignment) && is_wide(node.child(1)))
      widen(root_variable(node.child(0)));
    if (node.is(NodeKind::Declarator) && !node.children.empty() && is_wide(node.child(0)))
      widen(node);
    const Node* function =
        node.is(NodeKind::Return) ? enclosing(node, NodeKind::Function) : nullptr;
    if (function != nullptr && !node.children.empty() && is_wide(node.child(0))) widen(*function);
    if (node.callee == nullptr) return;
    const std::vector<const Variable*> parameters = parameters_of(*node.callee);
    for (std::size_t at = 1; at < node.children.size() && at <= parameters.size(); ++at) {
      if (is_wide(node.child(at))) widen(parameters[at - 1]);
    }
  }

  void add_formats(const Node& call, std::vector<Change>& changes) const {
    if (call.children.size() < 3 || !call.child(1).is(NodeKind::Text)) return;
    const std::string_view format = outline_.text_of(call.child(1));
    std::size_t argument = 2;
    for (std::size_t at = format.find('%'); at < format.size() && argument < call.children.size();
         at = format.find('%', at + 1)) {
      at = std::min(format.size() - 1, format.find_first_not_of("-+ #.0123456789", at + 1));
      if (format[at] == '%' || format[at] == '*') continue;
      const std::size_t place = call.child(1).range.begin + at;
      if (is_wide(call.child(argument++)) && (format[at] == 'd' || format[at] == 'i'))
        changes.push_back(prefixing(place, "ll"));
    }
  }

  const Outline& outline_;
  std::string bare_;
  std::set<const Node*> sources_;
  std::set<std::size_t> types_;
};

}  // namespace

std::optional<Edit> widening(const Outline& outline, int line) {
  std::vector<Change> changes =
      outline.rules().is_c_family ? Widening(outline, line).changes() : std::vector<Change>();
  if (changes.empty()) return std::nullopt;
  return Edit{EditKind::WiderInteger, 1, std::move(changes), "int", "long long"};
}

}  // namespace tempter
