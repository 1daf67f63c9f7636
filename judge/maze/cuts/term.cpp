#include "judge/maze/cuts/term.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>
#include <optional>

#include "oracle/prove/evaluate.h"

namespace tempter::cuts {
namespace {

/// Temporaries and helpers can double a term at each use. This leaves a rule room for one more
/// test.
constexpr std::size_t kMostTermBytes = 3500;

bool fits_int(std::int64_t value) { return value > INT_MIN && value <= INT_MAX; }

/// A cell's index, divided by m, gives back its row and its column.
std::optional<Term> axis_of_index(std::string_view operation, const Term& index,
                                  const Term& divisor) {
  const bool is_row = operation == "/" || operation == "//";
  const bool is_col = operation == "%" || operation == "mod";
  if (divisor.text() != "m" || is_row == is_col) return std::nullopt;
  for (const std::string_view cell : {"", "s", "d", "n"}) {
    if (index.text() == fmt::format("{0}x * m + {0}y", cell))
      return Term::name(fmt::format("{}{}", cell, is_row ? 'x' : 'y'));
  }
  return std::nullopt;
}

}  // namespace

Term Term::number(std::int64_t value) {
  if (!fits_int(value)) return unknown(kOtherValue, std::to_string(value));
  Data data{
      .operation = std::string(kNumber), .constant = value, .is_truth = value == 0 || value == 1};
  write_text(data);
  return Term(std::move(data));
}

Term Term::name(std::string_view text) {
  static const std::map<std::string_view, Uses> uses{
      {"n", kSize},        {"m", kSize},        {"t", kTime},         {"wall", kWalls},
      {"sx", kStartCell},  {"sy", kStartCell},  {"dx", kDoorCell},    {"dy", kDoorCell},
      {"x", kCurrentCell}, {"y", kCurrentCell}, {"step", kStepCount}, {"nx", kNextCell},
      {"ny", kNextCell}};
  Data data{.operation = std::string(kName), .text = std::string(text), .uses = uses.at(text)};
  write_text(data);
  return Term(std::move(data));
}

Term Term::unknown(Uses why, std::string_view source, const std::vector<Term>& parts) {
  Data data{.text = "[" + std::string(source.substr(0, kMostTermBytes / 10)) + "]",
            .uses = why,
            .obstacle = std::string(source)};
  for (const Term& part : parts) {
    data.uses |= part.data_->uses;
    data.cells.insert(part.cells().begin(), part.cells().end());
  }
  write_text(data);
  return Term(std::move(data));
}

Term Term::cell_content(std::string_view source, const std::string& place, bool is_current) {
  Data data = *unknown(kCellContent | (is_current ? 0 : kOnAnotherCell), source).data_;
  data.cells = {place};
  return Term(std::move(data));
}

Term Term::same_cell(const Term& at_door, const Term& content) {
  Data data{.operation = std::string(kSameCell), .operands = {at_door}, .cells = content.cells()};
  return finished(std::move(data));
}

Term Term::finished(Data data) {
  for (const Term& operand : data.operands) {
    data.uses |= operand.data_->uses;
    data.cells.insert(operand.cells().begin(), operand.cells().end());
    if (data.obstacle.empty()) data.obstacle = operand.obstacle();
  }
  write_text(data);
  if (data.text.size() > kMostTermBytes) return unknown(kOtherValue, data.obstacle, data.operands);
  if (data.uses != 0) return Term(std::move(data));
  const Evaluation constant = evaluate(parse_rule(data.text), {});
  return constant.undefined ? unknown(kOtherValue, data.text) : number(constant.value.low);
}

Term Term::plain(std::string_view operation, std::vector<Term> operands) {
  return finished({.operation = std::string(operation), .operands = std::move(operands)});
}

Term Term::sum(const Term& left, std::int64_t factor, const Term& right) {
  Data data{.operation = std::string(kSum)};
  const auto add_part = [&](const Term& part, std::int64_t times) {
    const auto same = std::ranges::find(data.operands, part.text(), &Term::text);
    const auto index = static_cast<std::size_t>(same - data.operands.begin());
    if (same == data.operands.end()) {
      data.operands.push_back(part);
      data.factors.push_back(0);
    }
    data.factors[index] += times;
    if (data.factors[index] != 0) return;
    data.operands.erase(data.operands.begin() + static_cast<std::ptrdiff_t>(index));
    data.factors.erase(data.factors.begin() + static_cast<std::ptrdiff_t>(index));
  };
  for (const auto& [term, times] : {std::pair(left, std::int64_t{1}), std::pair(right, factor)}) {
    data.constant += times * term.data_->constant;
    for (std::size_t index = 0; index < term.data_->factors.size(); ++index)
      add_part(term.operands()[index], times * term.data_->factors[index]);
    if (term.operation() != kSum && !term.is_number()) add_part(term, times);
  }
  if (data.operands.empty()) return number(data.constant);
  if (!fits_int(data.constant) || !std::ranges::all_of(data.factors, fits_int))
    return unknown(kOtherValue, "", data.operands);
  if (data.constant == 0 && data.factors == std::vector<std::int64_t>{1}) return data.operands[0];
  return finished(std::move(data));
}

Term Term::logical(std::string_view operation, const Term& left, const Term& right) {
  const int deciding = operation == "||" ? 1 : 0;
  if (left.is(deciding) || right.is(deciding)) return number(deciding);
  if (left.is_number()) return right;
  return right.is_number() ? left : plain(operation, {left, right});
}

/// A helper's early returns come out as a chain of && or ||, which can be taken apart again.
Term Term::choice(const Term& condition, const Term& then, const Term& otherwise) {
  if (condition.is_number()) return condition.is(1) ? then : otherwise;
  if (then.text() == otherwise.text()) return then;
  if (const std::string& test = condition.operation();
      test == "<" || test == "<=" || test == ">" || test == ">=") {
    // A program's own abs, which is recognised by what it computes.
    const Term difference = sum(condition.operands()[0], -1, condition.operands()[1]);
    const int sign = test[0] == '<' ? 1 : -1;
    if (difference.is_understood() && sum(then, sign, difference).is(0) &&
        sum(otherwise, -sign, difference).is(0))
      return plain("abs", {difference});
  }
  if (then.data_->is_truth && otherwise.data_->is_truth) {
    if (then.is(1)) return logical("||", condition, otherwise);
    if (then.is(0)) return logical("&&", condition.negation(), otherwise);
    if (otherwise.is(0)) return logical("&&", condition, then);
    if (otherwise.is(1)) return logical("||", condition.negation(), then);
  }
  return plain("?:", {condition, then, otherwise});
}

Term Term::apply(std::string_view operation, std::vector<Term> operands) {
  const Term first = operands.front();
  const Term last = operands.back();
  if (operation == "+" || operation == "-") {
    return sum(operands.size() == 1 ? number(0) : first, operation == "+" ? 1 : -1, last);
  }
  if (operation == "*" && first.is_number()) return sum(number(0), first.data_->constant, last);
  if (operation == "*" && last.is_number()) return sum(number(0), last.data_->constant, first);
  if (operation == "&&" || operation == "||")
    return logical(operation, first.truth(), last.truth());
  if (const std::optional<Term> axis = axis_of_index(operation, first, last)) return *axis;
  if (operation == "?:") return choice(first.truth(), operands[1], last);
  if (operation == "!") {
    return first.operation() == "!" ? first.operands()[0] : plain("!", {first.truth()});
  }
  if ((operation == "==" || operation == "!=") && first.data_->is_truth &&
      (last.is(0) || last.is(1))) {
    return last.is(1) == (operation == "==") ? first : first.negation();
  }
  return plain(operation, std::move(operands));
}

Term Term::truth() const {
  if (data_->is_truth) return *this;
  if (operation() == "?:")
    return choice(operands()[0], operands()[1].truth(), operands()[2].truth());
  const Term result = plain("!=", {*this, number(0)});
  return origin() != nullptr ? result.written_at(*origin()) : result;
}

Term Term::renamed(const std::function<Term(const Term&)>& meaning) const {
  if (operation() == kName) return meaning(*this);
  if (operands().empty()) return *this;
  std::vector<Term> parts;
  for (const Term& operand : operands()) parts.push_back(operand.renamed(meaning));
  Term result = number(data_->constant);
  if (operation() == kSum) {
    for (std::size_t index = 0; index < parts.size(); ++index)
      result = sum(result, data_->factors[index], parts[index]);
  } else {
    result = is_same_cell() ? same_cell(parts[0], *this) : apply(operation(), parts);
  }
  return origin() != nullptr ? result.written_at(*origin()) : result;
}

Term Term::written_at(const Node& node) const {
  if (origin() != nullptr || is_number()) return *this;
  Data data = *data_;
  data.origin = &node;
  return Term(std::move(data));
}

}  // namespace tempter::cuts
