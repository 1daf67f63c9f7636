#include "tests/bench/planting.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/scan.h"
#include "tests/bench/source_tokens.h"

namespace tempter {
namespace {

/// How many lines a statement moves, and from how far a wrong name is taken.
constexpr int kSlipReach = 3;

/// One way to plant a slip: the line at `from` becomes `text`, and is put at `to`.
struct SlipChange {
  int from = 0;
  /// -1 deletes it.
  int to = 0;
  std::string text;
};
using SlipChanges = std::vector<SlipChange>;

std::string with_token(std::string text, const SourceToken& token, std::string_view replacement) {
  return text.replace(token.column, token.text.size(), replacement);
}

std::vector<std::string> other_operators(const SourceToken& token) {
  static const std::map<std::string, std::vector<std::string>> table{
      {"<", {"<=", ">"}},   {"<=", {"<", ">="}}, {">", {">=", "<"}}, {">=", {">", "<="}},
      {"==", {"!=", "<="}}, {"!=", {"=="}},      {"&&", {"||"}},     {"||", {"&&"}},
      {"and", {"or"}},      {"or", {"and"}},     {"+", {"-"}},       {"-", {"+"}},
      {"*", {"+"}},         {"%", {"/"}},        {"++", {"--"}},     {"--", {"++"}},
      {"+=", {"-=", "="}},  {"!", {""}},         {"not", {""}}};
  const auto found = table.find(token.text);
  return found == table.end() ? std::vector<std::string>() : found->second;
}

std::vector<std::string> other_constants(const SourceToken& token) {
  static const std::map<std::string, std::string> table{
      {"true", "false"},  {"false", "true"},  {"True", "False"},      {"False", "True"},
      {"'X'", "'x'"},     {"'.'", "'X'"},     {"'S'", "'s'"},         {"'D'", "'S'"},
      {"\"X\"", "\"x\""}, {"\".\"", "\"X\""}, {"\"YES\"", "\"Yes\""}, {"\"NO\"", "\"No\""}};
  if (const auto found = table.find(token.text); found != table.end()) return {found->second};
  constexpr std::size_t kMostDigits = 9;
  if (token.text.size() > kMostDigits ||
      token.text.find_first_not_of("0123456789") != std::string::npos) {
    return {};
  }
  const int value = std::stoi(token.text);
  return {std::to_string(value + 1), std::to_string(value - 1)};
}

std::string indentation_of(const SourceLine& line) {
  return line.text.substr(0, line.text.find_first_not_of(" \t"));
}

int bracket_step(const SourceToken& token) {
  if (token.text == "(" || token.text == "[" || token.text == "{") return 1;
  return token.text == ")" || token.text == "]" || token.text == "}" ? -1 : 0;
}

bool joins_conditions(std::string_view text) {
  return text == "&&" || text == "||" || text == "and" || text == "or";
}

/// One past the operand that follows the operator at `joint`.
std::size_t end_of_term(const std::vector<SourceToken>& tokens, std::size_t joint) {
  const bool is_condition = joins_conditions(tokens[joint].text);
  std::size_t end = joint + 1;
  for (int depth = 0; end < tokens.size(); ++end) {
    const SourceToken& token = tokens[end];
    depth += bracket_step(token);
    const bool ends_any = joins_conditions(token.text) || has_text(",;:?", token.text);
    const bool ends_sum =
        has_text("+ - <= >= == !=", token.text) && token.kind == TokenKind::Symbol;
    if (depth < 0 || (depth == 0 && (ends_any || (ends_sum && !is_condition)))) break;
  }
  return end;
}

class SlipFinder {
 public:
  SlipFinder(std::string_view source, bool is_python)
      : lines_(tokenised(source, is_python)), is_python_(is_python) {}

  SlipChanges changes(Slip slip) {
    found_.clear();
    for (int at = 0; at < std::ssize(lines_); ++at) {
      if (slip == Slip::DeletedStatement && is_whole_statement(at)) found_.push_back({at, -1, ""});
      if (slip == Slip::MovedStatement && is_whole_statement(at)) add_moves(at);
      for (std::size_t token = 0; token < line(at).tokens.size(); ++token) {
        add_token_changes(slip, at, token);
      }
    }
    return found_;
  }

 private:
  const SourceLine& line(int at) const { return lines_[static_cast<std::size_t>(at)]; }
  void add(int at, std::string text) { found_.push_back({at, at, std::move(text)}); }

  bool is_whole_statement(int at) const {
    const std::vector<SourceToken>& tokens = line(at).tokens;
    int depth = 0;
    for (const SourceToken& token : tokens) depth += bracket_step(token);
    if (tokens.empty() || depth != 0 || indentation_of(line(at)).empty()) return false;
    return is_python_ ? tokens.back().text != ":" : tokens.back().text == ";";
  }

  void add_moves(int at) {
    for (int to = std::max(0, at - kSlipReach); to <= at + kSlipReach; ++to) {
      if (to == at || to >= std::ssize(lines_) || line(to).tokens.empty()) continue;
      found_.push_back({at, to, indentation_of(line(to)) + std::string(trimmed(line(at).text))});
    }
  }

  std::vector<std::string> names_near(int at, const std::string& other_than) const {
    std::set<std::string> names;
    for (int near = std::max(0, at - kSlipReach); near <= at; ++near) {
      for (std::size_t token = 0; token < line(near).tokens.size(); ++token) {
        if (names_a_variable(line(near), token)) names.insert(line(near).tokens[token].text);
      }
    }
    names.erase(other_than);
    return {names.begin(), names.end()};
  }

  /// With the next name of the line.
  void add_swap(int at, std::size_t first) {
    const std::vector<SourceToken>& tokens = line(at).tokens;
    std::size_t second = first + 1;
    while (second < tokens.size() && !names_a_variable(line(at), second)) ++second;
    if (second == tokens.size() || tokens[first].text == tokens[second].text) return;
    add(at, with_token(with_token(line(at).text, tokens[second], tokens[first].text), tokens[first],
                       tokens[second].text));
  }

  void add_deleted_term(int at, std::size_t joint) {
    const std::vector<SourceToken>& tokens = line(at).tokens;
    const std::string& text = tokens[joint].text;
    if (joint == 0 || (!joins_conditions(text) && text != "+" && text != "-")) return;
    const std::size_t from = tokens[joint - 1].end();
    const std::size_t to = tokens[end_of_term(tokens, joint) - 1].end();
    add(at, std::string(line(at).text).erase(from, to - from));
  }

  void add_token_changes(Slip slip, int at, std::size_t index) {
    const SourceToken& token = line(at).tokens[index];
    const bool is_name = names_a_variable(line(at), index);
    std::vector<std::string> others;
    if (slip == Slip::Operator) others = other_operators(token);
    if (slip == Slip::Constant) others = other_constants(token);
    if (slip == Slip::Variable && is_name) others = names_near(at, token.text);
    if (slip == Slip::Swap && is_name) add_swap(at, index);
    if (slip == Slip::DeletedTerm) add_deleted_term(at, index);
    for (const std::string& other : others) add(at, with_token(line(at).text, token, other));
  }

  std::vector<SourceLine> lines_;
  bool is_python_;
  SlipChanges found_;
};

PlantedSource changed(const PlantedSource& before, const SlipChange& change) {
  struct MarkedLine {
    std::string_view text;
    std::set<std::size_t> slips;
  };
  std::vector<MarkedLine> lines;
  for (const std::string_view text : split(before.source, "\n")) lines.push_back({text});
  const std::size_t own = before.lines.size();
  for (std::size_t slip = 0; slip < own; ++slip) {
    for (const int line : before.lines[slip])
      lines[static_cast<std::size_t>(line) - 1].slips.insert(slip);
  }
  MarkedLine added{change.text, lines[static_cast<std::size_t>(change.from)].slips};
  added.slips.insert(own);
  const auto next = lines.erase(lines.begin() + change.from);
  if (change.to != change.from) {
    if (next != lines.end()) next->slips.insert(own);
    if (next != lines.begin()) std::prev(next)->slips.insert(own);
  }
  if (change.to >= 0) lines.insert(lines.begin() + change.to, added);

  PlantedSource result{"", std::vector<std::set<int>>(own + 1)};
  for (int number = 1; const auto& [text, slips] : lines) {
    result.source.append(text).push_back('\n');
    for (const std::size_t slip : slips) result.lines[slip].insert(number);
    ++number;
  }
  return result;
}

}  // namespace

std::optional<PlantedSource> plant(const PlantedSource& before, bool is_python, Slip slip,
                                   Random& random) {
  const SlipChanges changes = SlipFinder(before.source, is_python).changes(slip);
  if (changes.empty()) return std::nullopt;
  return changed(before, random.pick(changes));
}

}  // namespace tempter
