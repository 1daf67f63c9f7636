// Another number, truth value, character or string.
#include <fmt/core.h>

#include <cctype>
#include <set>

#include "base/scan.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

/// An output with more words than this has no fixed ones, and an input no fixed characters.
constexpr std::size_t kMostOutputWords = 6;
constexpr std::size_t kMostCharacters = 10;

bool is_character(const EditList& list, const Node& node) {
  if (node.is(NodeKind::Text)) return node.text.size() == 1 && node.text != "\n";
  return node.is(NodeKind::Number) && list.outline().text_of(node).starts_with('\'');
}

char character_of(const Node& node) {
  return node.is(NodeKind::Text) ? node.text[0] : static_cast<char>(node.value.value_or(0));
}

bool needs_no_escape(char sign) {
  return std::isgraph(static_cast<unsigned char>(sign)) != 0 && sign != '\\' && sign != '\'' &&
         sign != '"';
}

std::set<char> characters_in(const EditList& list, const Test& example) {
  std::set<char> characters;
  for (const char sign : example.text) {
    if (std::isdigit(static_cast<unsigned char>(sign)) == 0) characters.insert(sign);
  }
  if (characters.size() > kMostCharacters) characters.clear();
  for (const Node& node : list.outline().nodes()) {
    if (is_character(list, node)) characters.insert(character_of(node));
  }
  std::erase_if(characters, [](char sign) { return !needs_no_escape(sign); });
  return characters;
}

bool is_same_but_for_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, [](unsigned char left, unsigned char right) {
    return std::tolower(left) == std::tolower(right);
  });
}

void add_other_numbers(EditList& list, const Node& node, std::int64_t value) {
  const bool is_negated = node.parent->is(NodeKind::Unary, "-");
  const Node& whole = is_negated ? *node.parent : node;
  if (is_negated) value = -value;
  std::set<std::int64_t> seen{value};
  const auto offer = [&](std::int64_t other, double cost) {
    if (seen.insert(other).second) {
      list.replace(EditKind::Constant, cost, whole, std::to_string(other));
    }
  };
  const bool is_in_table = whole.parent->is(NodeKind::List);
  // A term or a factor of 0 is better said by dropping it, and a negative one by another operator.
  const bool is_term = whole.parent->is(NodeKind::Binary) && !is_comparison(*whole.parent);
  if (is_term) seen.insert({0, -1});
  if (is_in_table) offer(-value, 2);
  offer(value + 1, 2);
  offer(value - 1, value == 0 && !is_in_table ? 3 : 2);
  offer(0, 3);
  offer(1, 3);
  offer(value + 2, 4);
  if (value > 2) offer(value - 2, 4);
  if (is_in_table) offer(-1, 3);
}

void add_other_strings(EditList& list, const Node& node, const std::set<std::string_view>& words) {
  const std::string written = list.text(node);
  if (written.size() < 2 || (written[0] != '"' && written[0] != '\'')) return;
  const auto offer = [&](EditKind kind, double cost, std::string_view content) {
    list.replace(kind, cost, node, fmt::format("{0}{1}{0}", written[0], content));
  };
  const std::string content = written.substr(1, written.size() - 2);
  if (node.parent->text.starts_with("scanf")) {
    if (content.starts_with("%c")) offer(EditKind::Constant, 2, " " + content);
    std::string plain = content;
    for (const char* extra : {",", "\\n", "%*c"}) replace_all(plain, extra, "");
    offer(EditKind::Constant, 3, plain);
    return;
  }
  const std::string ending = content.ends_with("\\n") ? "\\n" : "";
  const std::string bare = content.substr(0, content.size() - ending.size());
  for (const std::string_view word : words) {
    const bool is_misspelt = is_same_but_for_case(trimmed(bare), word) || has_text(bare, word);
    if (bare.empty()) break;
    offer(EditKind::OutputText, is_misspelt ? 1 : 3, std::string(word) + ending);
    if (is_misspelt && ending.empty() && bare != word) {
      offer(EditKind::OutputText, 2, std::string(word) + "\\n");
    }
  }
  offer(EditKind::OutputText, 2, ending.empty() ? bare + "\\n" : bare);
  if (!trimmed(bare).empty()) offer(EditKind::OutputText, 2, std::string(trimmed(bare)) + ending);
}

/// "Yes" and "No" are one slip, however often they are written.
void add_capitals(EditList& list, const std::set<std::string_view>& words) {
  Edit edit{EditKind::OutputText, 1};
  for (const Node& node : list.outline().nodes()) {
    if (!node.is(NodeKind::Text)) continue;
    const std::string_view bare = trimmed(node.text);
    for (const std::string_view word : words) {
      if (bare == word || !is_same_but_for_case(bare, word)) continue;
      std::string code = list.text(node);
      replace_all(code, bare, word);
      if (edit.changes.empty())
        std::tie(edit.before, edit.after) = std::pair(list.text(node), code);
      edit.changes.push_back(replacing(node, code));
    }
  }
  if (edit.changes.size() > 1) list.add(std::move(edit));
}

}  // namespace

std::set<std::string_view> words_in(const Test& example) {
  std::set<std::string_view> words;
  for (const std::string_view word : split(example.expected, " \n")) {
    if (!word.empty() && std::ranges::all_of(word, needs_no_escape)) words.insert(word);
  }
  return words.size() > kMostOutputWords ? std::set<std::string_view>() : words;
}

void add_constant_edits(EditList& list, const Test& example) {
  const std::set<char> characters = characters_in(list, example);
  const std::set<std::string_view> words = words_in(example);
  for (const Node& node : list.outline().nodes()) {
    if (!node.has_own_text || node.in_macro || node.parent == nullptr) continue;
    const bool is_size =
        node.parent->is(NodeKind::Declarator) && node.parent->children.front() != &node;
    if (is_character(list, node)) {
      for (const char other : characters) {
        const bool is_near = std::tolower(other) == std::tolower(character_of(node));
        list.replace(EditKind::Constant, is_near ? 1 : 2.5, node,
                     fmt::format("{0}{1}{0}", list.text(node).back(), other));
      }
    } else if (node.is(NodeKind::Text)) {
      add_other_strings(list, node, words);
    } else if (node.is(NodeKind::Number) && node.value && !is_size) {
      const std::string written = list.text(node);
      if (std::isalpha(static_cast<unsigned char>(written[0])) == 0) {
        add_other_numbers(list, node, *node.value);
      } else {
        list.replace(EditKind::Constant, 2, node,
                     std::string(node.value == 0 ? list.spelling().yes : list.spelling().no));
      }
    }
  }
  add_capitals(list, words);
}

}  // namespace tempter
