// Slips in the arguments and the bodies of macros. The outline shows only what a macro computes, so
// these edits change single tokens.
#include <algorithm>
#include <cctype>
#include <map>

#include "base/scan.h"
#include "judge/explain/repair/edits/generic_edits.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

/// Each edit of a body takes a build of its own, so it comes after those of the same kind
/// elsewhere.
constexpr double kCostOfEditingABody = 2;

struct TokenChange {
  EditKind kind;
  double cost;
  Range range;
  std::string code;
};

std::vector<Range> tokens_in(std::string_view code, Range part) {
  std::vector<Range> tokens;
  for (std::size_t at = part.begin; at < part.end;) {
    std::size_t end = at + 1;
    while (is_word_character(code[at]) && end < part.end && is_word_character(code[end])) ++end;
    for (const char* pair :
         {"<=", ">=", "==", "!=", "&&", "||", "++", "--", "<<", ">>", "->", "+=", "-="}) {
      if (code.substr(at, 2) == pair) end = at + 2;
    }
    if (std::isspace(static_cast<unsigned char>(code[at])) == 0) tokens.push_back({at, end});
    at = end;
  }
  return tokens;
}

/// `names` may stand for one another.
std::vector<TokenChange> token_changes(std::string_view code, Range part,
                                       const std::vector<std::string>& names) {
  static const std::map<std::string_view, std::vector<const char*>> other_operators{
      {"<", {"<=", ">"}}, {"<=", {"<", ">="}}, {">", {">=", "<"}}, {">=", {">", "<="}},
      {"==", {"!="}},     {"!=", {"=="}},      {"&&", {"||"}},     {"||", {"&&"}},
      {"+", {"-"}},       {"-", {"+"}},        {"*", {"+"}},       {"++", {"--"}},
      {"--", {"++"}}};
  std::vector<TokenChange> changes;
  for (const Range token : tokens_in(code, part)) {
    const std::string text(code.substr(token.begin, token.end - token.begin));
    if (const auto others = other_operators.find(text); others != other_operators.end()) {
      double cost = 0.5;
      for (const char* other : others->second) {
        changes.push_back({EditKind::Operator, ++cost, token, other});
      }
    } else if (text.size() < 10 && text.find_first_not_of("0123456789") == std::string::npos) {
      const int number = std::stoi(text);
      changes.push_back({EditKind::Constant, 2, token, std::to_string(number + 1)});
      if (number > 0) changes.push_back({EditKind::Constant, 2, token, std::to_string(number - 1)});
    } else if (std::ranges::count(names, text) > 0) {
      for (const std::string& name : names) changes.push_back({EditKind::Variable, 3, token, name});
    }
  }
  return changes;
}

/// `node` is null for a body. A report quotes `shown`.
void add_token_edits(EditList& list, const Node* node, Range shown,
                     const std::vector<TokenChange>& changes) {
  for (const auto& [kind, cost, range, code] : changes) {
    list.add({kind,
              node != nullptr ? cost : cost + kCostOfEditingABody,
              {{Action::Replace, node, range, code}},
              list.text(shown),
              list.text({shown.begin, range.begin}) + code + list.text({range.end, shown.end})});
  }
}

/// Just past the bracket that closes the one at `open`.
std::size_t end_of_brackets(std::string_view code, std::size_t open) {
  int depth = 0;
  do {
    depth += code[open] == '(' ? 1 : code[open] == ')' ? -1 : 0;
  } while (++open < code.size() && depth > 0);
  return open;
}

void add_argument_edits(EditList& list, std::string_view code, Range use, Range arguments) {
  // The innermost node that can be written anew. It comes after the nodes that hold it.
  const Node* holder = nullptr;
  for (const Node& node : list.outline().nodes()) {
    if (node.has_own_text && node.range.holds(use)) holder = &node;
  }
  if (holder == nullptr || enclosing(*holder, NodeKind::Function) == nullptr) return;
  std::vector<std::string> numbers;
  for (const Variable* variable : visible_at(list.outline(), *holder)) {
    if (is_number(list.outline(), *variable)) numbers.push_back(variable->name);
  }
  std::vector<TokenChange> changes = token_changes(code, arguments, numbers);
  const std::vector<Range> tokens = tokens_in(code, arguments);
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const auto is_word = [&](Range token) { return is_word_character(code[token.begin]); };
    const Range between{tokens[at].end, tokens[at + 2].begin};
    if (!is_word(tokens[at]) || !is_word(tokens[at + 2]) || code[tokens[at + 1].begin] != ',') {
      continue;
    }
    changes.push_back({EditKind::Rewrite,
                       2.5,
                       {tokens[at].begin, tokens[at + 2].end},
                       list.text(tokens[at + 2]) + list.text(between) + list.text(tokens[at])});
  }
  add_token_edits(list, holder, use, changes);
}

void add_edits_of_macro(EditList& list, std::string_view code, Range name) {
  const std::vector<std::size_t> uses = find_word(code, list.text(name));
  if (uses.size() < 2) return;
  Range body{name.end, std::min(code.find('\n', name.end), code.size())};
  std::vector<std::string> parameters;
  const bool takes_arguments = code.substr(name.end).starts_with('(');
  if (takes_arguments) {
    body.begin = std::min(end_of_brackets(code, name.end), body.end);
    for (const Range token : tokens_in(code, {name.end, body.begin})) {
      if (is_word_character(code[token.begin])) parameters.push_back(list.text(token));
    }
  }
  // The sizes of arrays have edits of their own.
  const auto is_size = [&](std::size_t at) { return trimmed(code.substr(0, at)).ends_with('['); };
  if (takes_arguments || std::ranges::none_of(uses, is_size)) {
    add_token_edits(list, nullptr, {name.begin, body.end}, token_changes(code, body, parameters));
  }
  for (const std::size_t at : uses) {
    const std::size_t open = code.find_first_not_of(" \t", at + name.end - name.begin);
    if (!takes_arguments || at <= name.begin || open >= code.size() || code[open] != '(') continue;
    const std::size_t end = end_of_brackets(code, open);
    add_argument_edits(list, code, {at, end}, {open + 1, end - 1});
  }
}

}  // namespace

void add_macro_edits(EditList& list) {
  if (!list.rules().is_c_family) return;
  const std::string code = bare_code(list.outline().source());
  for (const std::size_t at : find_word(code, "define")) {
    const Range line{at, std::min(code.find('\n', at), code.size())};
    const std::vector<Range> tokens = tokens_in(code, line);
    if (tokens.size() > 2 && trimmed(std::string_view(code).substr(0, at)).ends_with('#')) {
      add_edits_of_macro(list, code, tokens[1]);
    }
  }
}

}  // namespace tempter
