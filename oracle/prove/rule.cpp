#include "oracle/prove/rule.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "solvers/limits.h"

namespace tempter {
namespace {

struct Infix {
  std::string_view symbol;
  int precedence;
  Operation operation;
};

/// A symbol comes before those that it begins with.
constexpr std::array<Infix, 19> kInfixes{{{"||", 1, Operation::Or},
                                          {"&&", 2, Operation::And},
                                          {"==", 6, Operation::Equal},
                                          {"!=", 6, Operation::NotEqual},
                                          {"<<", 8, Operation::ShiftLeft},
                                          {">>", 8, Operation::ShiftRight},
                                          {"<=", 7, Operation::LessOrEqual},
                                          {">=", 7, Operation::GreaterOrEqual},
                                          {"//", 10, Operation::FloorDivide},
                                          {"|", 3, Operation::BitOr},
                                          {"^", 4, Operation::BitXor},
                                          {"&", 5, Operation::BitAnd},
                                          {"<", 7, Operation::Less},
                                          {">", 7, Operation::Greater},
                                          {"+", 9, Operation::Add},
                                          {"-", 9, Operation::Subtract},
                                          {"*", 10, Operation::Multiply},
                                          {"/", 10, Operation::Divide},
                                          {"%", 10, Operation::Remainder}}};

constexpr std::array<std::pair<std::string_view, Operation>, 4> kFunctions{
    {{"abs", Operation::Abs},
     {"min", Operation::Min},
     {"max", Operation::Max},
     {"mod", Operation::FloorRemainder}}};

bool is_built_in(std::string_view name) { return std::ranges::count(kVariableNames, name) > 0; }

/// Each function parses one construct and returns the index of its node.
class RuleParser {
 public:
  RuleParser(Rule& rule, std::span<const Definition> definitions)
      : rule_(rule), definitions_(definitions), text_(rule.text) {}

  void parse_all() {
    conditional();
    if (rest().empty()) return;
    if (rest()[0] == '=') rule_.fail_at(at_, "a rule cannot assign; to compare, write ==");
    unexpected("an operator or the end");
  }

 private:
  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    const std::string_view left = text_.substr(at_);
    if (left.starts_with("--") || left.starts_with("++")) {
      rule_.fail_at(at_, "a rule cannot change a variable; put a space between two signs");
    }
    return left;
  }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) unexpected(fmt::format("'{}'", symbol));
  }

  [[noreturn]] void unexpected(std::string_view wanted) {
    const std::string found =
        rest().empty() ? "the end" : "'" + printable(abbreviated(rest(), 12)) + "'";
    rule_.fail_at(at_, fmt::format("expected {}, and found {}", wanted, found));
  }

  int add(RuleNode node) {
    // No text within the limit has more nodes than bytes, but definitions can double one another.
    if (rule_.nodes.size() == limits::kMaxRuleBytes)
      rule_.fail_at(node.offset, "it is too long once its names are written out");
    rule_.nodes.push_back(node);
    return static_cast<int>(rule_.nodes.size()) - 1;
  }

  /// Every recursion of the parser passes through here.
  int nested(int (RuleParser::*construct)()) {
    if (++depth_ > limits::kMaxRuleDepth) {
      rule_.fail_at(at_ - 1, fmt::format("it is nested more than {} deep", limits::kMaxRuleDepth));
    }
    const int node = (this->*construct)();
    --depth_;
    return node;
  }

  int conditional() {
    const int condition = binary(1);
    const std::size_t offset = at_;
    if (!take("?")) return condition;
    const int if_true = nested(&RuleParser::conditional);
    expect(":");
    const int if_false = nested(&RuleParser::conditional);
    return add({Operation::Choose, 0, {condition, if_true, if_false}, offset});
  }

  int binary(int least_precedence) {
    for (int left = unary();;) {
      const auto is_next = [&](const Infix& infix) { return rest().starts_with(infix.symbol); };
      const auto* infix = std::ranges::find_if(kInfixes, is_next);
      if (infix == kInfixes.end() || infix->precedence < least_precedence) return left;
      const std::size_t offset = at_;
      take(infix->symbol);
      const int right = binary(infix->precedence + 1);
      left = add({infix->operation, 0, {left, right}, offset});
    }
  }

  int unary() {
    if (take("+")) return nested(&RuleParser::unary);
    const std::size_t offset = at_;
    for (const auto& [symbol, operation] :
         {std::pair("-", Operation::Negate), std::pair("!", Operation::Not),
          std::pair("~", Operation::Complement)}) {
      if (take(symbol)) return add({operation, 0, {nested(&RuleParser::unary)}, offset});
    }
    if (take("(")) {
      const int inner = nested(&RuleParser::conditional);
      expect(")");
      return inner;
    }
    while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
    const std::string_view word = text_.substr(offset, at_ - offset);
    if (word.empty()) unexpected("a number, a name or '('");
    return word[0] <= '9' ? number(word, offset) : name(word, offset);
  }

  int number(std::string_view digits, std::size_t offset) {
    int base = digits[0] == '0' ? 8 : 10;
    if (digits.size() > 2 && lower_case(digits).starts_with("0x")) {
      base = 16;
      digits.remove_prefix(2);
    }
    int value = 0;

    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (stop != digits.end()) rule_.fail_at(offset, "this is not a C integer");
    if (error != std::errc()) rule_.fail_at(offset, "overflow: the number does not fit an int");
    return add({Operation::Number, value, {}, offset});
  }

  /// Errors in it are shown at `offset`, where its name stands.
  int written_out(const Rule& meaning, std::size_t offset) {
    const int first = static_cast<int>(rule_.nodes.size());
    int root = 0;
    for (RuleNode node : meaning.nodes) {
      for (int& operand : node.operands) operand += first;
      node.offset = offset;
      root = add(node);
    }
    return root;
  }

  int name(std::string_view word, std::size_t offset) {
    if (const auto found = std::ranges::find(definitions_, word, &Definition::name);
        found != definitions_.end()) {
      return written_out(found->meaning, offset);
    }
    if (const auto* found = std::ranges::find(kVariableNames, word);
        found != kVariableNames.end()) {
      return add({Operation::Read, static_cast<int>(found - kVariableNames.begin()), {}, offset});
    }
    const auto* function =
        std::ranges::find_if(kFunctions, [&](const auto& known) { return known.first == word; });
    if (function == kFunctions.end()) {
      rule_.fail_at(
          offset, fmt::format("unknown name '{0}'; a rule has {1} and abs, min, max, mod.\n"
                              "Say what it means with --let '{0}=EXPR', as in --let 'left=t-step'",
                              abbreviated(word, 30), fmt::join(kVariableNames, " ")));
    }
    expect("(");
    RuleNode call{function->second, 0, {nested(&RuleParser::conditional)}, offset};
    if (call.operation != Operation::Abs) {
      expect(",");
      call.operands[1] = nested(&RuleParser::conditional);
    }
    expect(")");
    return add(call);
  }

  Rule& rule_;
  std::span<const Definition> definitions_;
  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

Rule parsed(Rule rule, std::span<const Definition> definitions) {
  if (rule.text.size() > limits::kMaxRuleBytes) {
    rule.fail_at(limits::kMaxRuleBytes,
                 fmt::format("it is longer than the limit of {} bytes", limits::kMaxRuleBytes));
  }
  RuleParser(rule, definitions).parse_all();
  return rule;
}

}  // namespace

bool Rule::uses(RuleVariable variable) const {
  return std::ranges::any_of(nodes, [&](const RuleNode& node) {
    return node.operation == Operation::Read && node.value == variable;
  });
}

void Rule::fail_at(std::size_t offset, std::string_view cause) const {
  constexpr std::size_t kContext = 60;
  const std::size_t first = offset - std::min(offset, kContext);
  const std::string before =
      (first > 0 ? "..." : "") + printable(text.substr(first, offset - first));
  throw InputError("{}, column {}: {}\n  {}{}\n  {}^", label, offset + 1, cause, before,
                   printable(abbreviated(text.substr(offset), kContext)),
                   std::string(before.size(), ' '));
}

std::vector<Definition> parse_definitions(std::span<const std::string> texts) {
  std::vector<Definition> definitions;
  for (const std::string& text : texts) {
    std::string_view expression = text;
    const std::string name(trimmed(take_until(expression, "=")));
    if (!has_text(text, "=") || name.empty() || name[0] <= '9' ||
        !std::ranges::all_of(name, is_word_character)) {
      throw InputError("--let takes NAME=EXPR, as in --let 'left=t-step', not '{}'",
                       abbreviated(text, 60));
    }
    if (std::ranges::count(definitions, name, &Definition::name) > 0)
      throw InputError("--let defines {} twice", name);
    std::vector<Definition> visible = definitions;
    if (is_built_in(name))
      std::erase_if(visible, [](const Definition& earlier) { return is_built_in(earlier.name); });
    definitions.push_back(
        {name,
         parsed({.text = std::string(trimmed(expression)), .label = "--let " + name}, visible)});
  }
  return definitions;
}

Rule parse_rule(std::string_view text, std::span<const Definition> definitions) {
  return parsed({.text = std::string(text)}, definitions);
}

}  // namespace tempter
