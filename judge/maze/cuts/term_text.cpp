// Writes a term in the rule language. That text is what is proved, and what a report shows.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "judge/maze/cuts/term.h"

namespace tempter::cuts {
namespace {

// Coarser than C's own table, which leaves brackets where a reader would doubt.
enum Precedence : std::uint8_t {
  kChoice,
  kOr,
  kAnd,
  kBitwise,
  kComparison,
  kAddition,
  kProduct,
  kPrefix,
  kWord
};

const std::map<std::string_view, std::string_view>& opposite_comparisons() {
  static const std::map<std::string_view, std::string_view> opposites{
      {"<", ">="}, {">=", "<"}, {">", "<="}, {"<=", ">"}, {"==", "!="}, {"!=", "=="}};
  return opposites;
}

Precedence precedence_of(std::string_view infix) {
  if (infix == "||") return kOr;
  if (infix == "&&") return kAnd;
  if (opposite_comparisons().contains(infix)) return kComparison;
  return infix == "*" || infix == "/" || infix == "//" || infix == "%" ? kProduct : kBitwise;
}

// The precedence that an operand of `own` must have to go without brackets.
Precedence needed_on_the_left(Precedence own, bool is_same_operator) {
  if (own == kComparison) return kAddition;
  if (own == kProduct || is_same_operator) return own;
  return own == kBitwise ? kProduct : kComparison;
}

Precedence needed_on_the_right(Precedence own, bool is_same_operator) {
  if (own <= kAnd) return is_same_operator ? own : kComparison;
  return own == kComparison ? kAddition : kPrefix;
}

}  // namespace

std::string Term::text_within(int precedence) const {
  return data_->precedence >= precedence ? text() : "(" + text() + ")";
}

void Term::write_sum(Data& data) {
  std::vector<std::pair<bool, std::string>> parts;
  for (std::size_t index = 0; index < data.operands.size(); ++index) {
    const std::int64_t size = std::abs(data.factors[index]);
    // Unary minus binds more tightly than //, and the two do not commute.
    const bool is_alone = size == 1 && data.operands[index].operation() != "//";
    parts.emplace_back(data.factors[index] < 0,
                       (size == 1 ? "" : fmt::format("{} * ", size)) +
                           data.operands[index].text_within(is_alone ? kProduct : kPrefix));
  }
  if (data.constant != 0)
    parts.emplace_back(data.constant < 0, std::to_string(std::abs(data.constant)));
  const auto positive = std::ranges::find_if(parts, [](const auto& part) { return !part.first; });
  if (positive != parts.end()) std::rotate(parts.begin(), positive, positive + 1);
  for (const auto& [is_negative, text] : parts) {
    if (data.text.empty()) {
      data.text = is_negative ? (text.starts_with('-') ? "- " : "-") + text : text;
    } else {
      data.text += (is_negative ? " - " : " + ") + text;
    }
  }
  data.precedence = kAddition;
}

void Term::write_text(Data& data) {
  const std::string& operation = data.operation;
  const std::vector<Term>& parts = data.operands;
  const auto infix = [&](std::string_view symbol, const Term& left, const Term& right) {
    const Precedence own = precedence_of(symbol);
    const int of_left = needed_on_the_left(own, left.operation() == symbol);
    const int of_right = needed_on_the_right(own, right.operation() == symbol);
    data.text =
        fmt::format("{} {} {}", left.text_within(of_left), symbol, right.text_within(of_right));
    data.precedence = own;
    data.is_truth = own <= kAnd || own == kComparison;
  };
  data.precedence = kWord;
  if (operation == kNumber) {
    data.text = std::to_string(data.constant);
  } else if (operation == kSum) {
    write_sum(data);
  } else if (operation == kSameCell) {
    data.text = parts[0].text();
    data.precedence = parts[0].data_->precedence;
    data.is_truth = true;
  } else if (operation == "!" && opposite_comparisons().contains(parts[0].operation())) {
    infix(opposite_comparisons().at(parts[0].operation()), parts[0].operands()[0],
          parts[0].operands()[1]);
  } else if (operation == "!" || operation == "~") {
    data.text = operation + parts[0].text_within(kPrefix);
    data.precedence = kPrefix;
    data.is_truth = operation == "!";
  } else if (operation == "?:") {
    data.text = fmt::format("{} ? {} : {}", parts[0].text_within(kOr), parts[1].text_within(kOr),
                            parts[2].text_within(kOr));
    data.precedence = kChoice;
    data.is_truth = parts[1].data_->is_truth && parts[2].data_->is_truth;
  } else if (operation == "abs") {
    data.text = fmt::format("abs({})", parts[0].text());
  } else if (operation == "min" || operation == "max" || operation == "mod") {
    data.text = fmt::format("{}({}, {})", operation, parts[0].text(), parts[1].text());
  } else if (!parts.empty()) {
    infix(operation, parts[0], parts[1]);
  }
}

}  // namespace tempter::cuts
