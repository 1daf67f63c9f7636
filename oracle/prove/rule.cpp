#include "oracle/prove/rule.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/encoding.h"
#include "base/errors.h"
#include "solvers/limits.h"

namespace tempter {
namespace {

struct Infix {
  std::string_view symbol;
  int precedence;
  Operation operation;
};

/// A symbol comes before those that it begins with.
constexpr std::array<Infix, 18> kInfixes{{{"||", 1, Operation::Or},
                                          {"&&", 2, Operation::And},
                                          {"==", 6, Operation::Equal},
                                          {"!=", 6, Operation::NotEqual},
                                          {"<<", 8, Operation::ShiftLeft},
                                          {">>", 8, Operation::ShiftRight},
                                          {"<=", 7, Operation::LessOrEqual},
                                          {">=", 7, Operation::GreaterOrEqual},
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

/// Each function parses one construct and returns the index of its node.
class RuleParser {
 public:
  explicit RuleParser(Rule& rule) : rule_(rule), text_(rule.text) {}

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
    const auto is_part = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_';
    };
    while (at_ < text_.size() && is_part(text_[at_])) ++at_;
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

  int name(std::string_view word, std::size_t offset) {
    if (const auto* found = std::ranges::find(kVariableNames, word);
        found != kVariableNames.end()) {
      return add({Operation::Read, static_cast<int>(found - kVariableNames.begin()), {}, offset});
    }
    if (word != "abs" && word != "min" && word != "max") {
      rule_.fail_at(offset, fmt::format("unknown name '{}'; a rule has {} and abs, min, max",
                                        abbreviated(word, 30), fmt::join(kVariableNames, " ")));
    }
    expect("(");
    RuleNode call{Operation::Abs, 0, {nested(&RuleParser::conditional)}, offset};
    if (word != "abs") {
      expect(",");
      call.operation = word == "min" ? Operation::Min : Operation::Max;
      call.operands[1] = nested(&RuleParser::conditional);
    }
    expect(")");
    return add(call);
  }

  Rule& rule_;
  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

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
  throw InputError("rule, column {}: {}\n  {}{}\n  {}^", offset + 1, cause, before,
                   printable(abbreviated(text.substr(offset), kContext)),
                   std::string(before.size(), ' '));
}

Rule parse_rule(std::string_view text) {
  Rule rule{std::string(text), {}};
  if (text.size() > limits::kMaxRuleBytes) {
    rule.fail_at(limits::kMaxRuleBytes,
                 fmt::format("it is longer than the limit of {} bytes", limits::kMaxRuleBytes));
  }
  RuleParser(rule).parse_all();
  return rule;
}

}  // namespace tempter
