// Reads what a parser printed. The parser has read a stranger's source, so nothing is trusted.
#include "judge/languages/syntax/tree.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/scan.h"
#include "judge/languages/syntax/parser_protocol.h"
#include "judge/languages/syntax/relations.h"

namespace tempter {
namespace {

namespace protocol = parser_protocol;

/// Whatever walks the tree may recurse this deep.
constexpr std::size_t kMaxOutlineDepth = 400;
/// A contest solution has a few hundred.
constexpr std::size_t kMaxOutlineNodes = 50'000;

struct MalformedOutline {};

/// What a line says beyond the node itself.
struct PrintedNode {
  std::string_view flags;
  std::string_view key;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

template <class Number>
Number printed_number(std::string_view text) {
  Number number{};
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) throw MalformedOutline();
  return number;
}

template <class Kind, class Names>
Kind printed_kind(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw MalformedOutline();
  return static_cast<Kind>(found - names.begin());
}

Type printed_type(std::string_view text) {
  Type type;
  if (text.empty()) return type;
  type.kind = printed_kind<TypeKind>(protocol::kTypeKindNames, take_until(text, ":"));
  type.record = take_until(text, ":");
  if (type.kind != TypeKind::Array) return type;
  type.element = printed_kind<TypeKind>(protocol::kTypeKindNames, take_until(text, ":"));
  for (const std::string_view size : split(text, ":")) {
    type.sizes.push_back(printed_number<std::int64_t>(size));
  }
  return type;
}

PrintedNode read_fields(std::string_view line, Node& node) {
  PrintedNode printed;
  node.kind = printed_kind<NodeKind>(protocol::kNodeKindNames, take_until(line, "\t"));
  node.range.begin = printed_number<std::size_t>(take_until(line, "\t"));
  node.range.end = printed_number<std::size_t>(take_until(line, "\t"));
  printed.flags = take_until(line, "\t");
  node.type = printed_type(take_until(line, "\t"));
  printed.key = take_until(line, "\t");
  const std::string_view value = take_until(line, "\t");
  if (!value.empty()) node.value = printed_number<std::int64_t>(value);
  node.text = line;
  node.type.is_unsigned = printed.has(protocol::kUnsigned);
  node.type.is_narrow = printed.has(protocol::kNarrow) || node.type.kind == TypeKind::Char;
  node.type.is_java_int = printed.has(protocol::kJavaInt);
  node.is_postfix = printed.has(protocol::kPostfix);
  node.in_macro = printed.has(protocol::kInMacro);
  node.in_constant = printed.has(protocol::kConstantContext) ||
                     (node.parent != nullptr && node.parent->in_constant);
  return printed;
}

bool has_its_children(const Node& node) {
  const std::size_t count = node.children.size();
  switch (node.kind) {
    case NodeKind::Loop:
      return count == 4;
    case NodeKind::If:
    case NodeKind::Conditional:
      return count == 3;
    case NodeKind::Binary:
    case NodeKind::Assignment:
    case NodeKind::Index:
      return count == 2;
    case NodeKind::Return:
    case NodeKind::ExpressionStatement:
    case NodeKind::Unary:
    case NodeKind::Member:
    case NodeKind::Cast:
      return count == 1;
    case NodeKind::Function:
    case NodeKind::Declarator:
    case NodeKind::Call:
      return count >= 1;
    default:
      return true;
  }
}

/// Whether a macro's use, in which `node` begins or ends, holds more than the node.
bool shares_a_macro(const Node& node) {
  if (node.parent != nullptr && node.parent->range == node.range) return true;
  for (const Node* part = &node; part->parent != nullptr; part = part->parent) {
    for (const Node* other : part->parent->children) {
      const bool overlaps =
          other->range.begin < node.range.end && node.range.begin < other->range.end;
      if (other != part && overlaps && !other->is(NodeKind::Empty)) return true;
    }
  }
  return false;
}

std::optional<Variable> declared_variable(const Node& node, const std::vector<PrintedNode>& printed,
                                          const Rules& rules) {
  const PrintedNode& own = printed[static_cast<std::size_t>(node.id)];
  const std::size_t storage = protocol::kStorageFlags.find_first_of(own.flags);
  if (storage == std::string_view::npos || node.parent == nullptr) return std::nullopt;
  Variable variable{.name = node.text,
                    .type = node.type,
                    .storage = static_cast<Storage>(storage),
                    .is_constant = own.has(protocol::kConstantVariable),
                    .is_reference = own.has(protocol::kReference),
                    .declaration = &node,
                    .scope = node.parent};
  const bool belongs_to_the_file = !rules.declares_types && variable.storage == Storage::Global;
  while (variable.scope->parent != nullptr &&
         (belongs_to_the_file ||
          !printed[static_cast<std::size_t>(variable.scope->id)].has(protocol::kScope))) {
    variable.scope = variable.scope->parent;
  }
  return variable;
}

void link_names(std::vector<Node>& nodes, std::vector<Variable>& variables,
                const std::vector<PrintedNode>& printed, const Rules& rules) {
  std::map<std::string_view, std::size_t> variable_of_key;
  std::map<std::string_view, const Node*> function_of_key;
  const auto key_of = [&](const Node& node) {
    return printed[static_cast<std::size_t>(node.id)].key;
  };
  for (const Node& node : nodes) {
    if (node.is(NodeKind::Function) && !key_of(node).empty()) function_of_key[key_of(node)] = &node;
    std::optional<Variable> variable = declared_variable(node, printed, rules);
    if (!variable || !variable_of_key.emplace(key_of(node), variables.size()).second) continue;
    variable->id = static_cast<int>(variables.size());
    variables.push_back(std::move(*variable));
  }
  for (Node& node : nodes) {
    const auto found = variable_of_key.find(key_of(node));
    if (key_of(node).empty() || found == variable_of_key.end() || node.is(NodeKind::Call)) continue;
    node.variable = &variables[found->second];
    if (!node.is(NodeKind::Declarator)) variables[found->second].uses.push_back(&node);
  }
  for (Node& node : nodes) {
    if (!node.is(NodeKind::Call) || key_of(node).empty()) continue;
    if (function_of_key.contains(key_of(node))) node.callee = function_of_key[key_of(node)];
    if (!variable_of_key.contains(key_of(node))) continue;
    const Node* held = only_value(variables[variable_of_key[key_of(node)]]);
    if (held != nullptr && held->is(NodeKind::Function)) node.callee = held;
  }
}

/// `nodes` is given its full size at once, so that the pointers into it stay valid.
std::vector<PrintedNode> read_nodes(std::string_view text, std::vector<Node>& nodes) {
  const std::vector<std::string_view> lines = split(text, "\n");
  if (lines.empty() || lines.size() > kMaxOutlineNodes) throw MalformedOutline();
  nodes.resize(lines.size());
  std::vector<PrintedNode> printed;
  std::vector<Node*> above;
  for (std::string_view line : lines) {
    Node& node = nodes[printed.size()];
    node.id = static_cast<int>(printed.size());
    const auto depth = printed_number<std::size_t>(take_until(line, "\t"));
    if (depth > std::min(above.size(), kMaxOutlineDepth) || (depth == 0) != printed.empty()) {
      throw MalformedOutline();
    }
    above.resize(depth);
    if (depth > 0) {
      node.parent = above.back();
      above.back()->children.push_back(&node);
    }
    above.push_back(&node);
    printed.push_back(read_fields(line, node));
  }
  return printed;
}

}  // namespace

std::optional<Outline> Outline::read(std::string source, const Spelling& spelling,
                                     std::string_view printed) {
  Outline outline;
  outline.source_ = std::move(source);
  outline.spelling_ = &spelling;
  outline.line_starts_ = {0};
  for (std::size_t at = 0; at < outline.source_.size(); ++at) {
    if (outline.source_[at] == '\n') outline.line_starts_.push_back(at + 1);
  }
  std::vector<PrintedNode> fields;
  try {
    fields = read_nodes(printed, outline.nodes_);
  } catch (const MalformedOutline&) {
    return std::nullopt;
  }
  for (Node& node : outline.nodes_) {
    if (node.range.begin > node.range.end || node.range.end > outline.source_.size() ||
        !has_its_children(node)) {
      return std::nullopt;
    }
    node.line = outline.line_at(node.range.begin);
    node.has_own_text = node.range.begin < node.range.end &&
                        !fields[static_cast<std::size_t>(node.id)].has(protocol::kSharesText) &&
                        !(node.in_macro && shares_a_macro(node));
  }
  link_names(outline.nodes_, outline.variables_, fields, spelling.rules);
  for (Node& node : outline.nodes_) {
    if (node.is(NodeKind::Call) && node.callee == nullptr) node.library = &spelling.library;
  }
  return outline;
}

bool Node::calls(std::string_view LibraryNames::* job) const {
  return library != nullptr && std::ranges::count(split(library->*job, " "), text) > 0;
}

int Outline::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

}  // namespace tempter
