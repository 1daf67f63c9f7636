#include "judge/custom/grammar/numeral.h"

namespace tempter::grammar {
namespace {

bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool is_plain_whole_number(std::string_view digits) {
  return digits.size() == 1 || (!digits.empty() && digits[0] != '0');
}

}  // namespace

NumberForm form_of(const Statement& read, Evaluator& evaluator) {
  const std::vector<Expression>& arguments = read.arguments;
  NumberForm form{read.action == Action::Integer, evaluator.number(arguments[0]),
                  evaluator.number(arguments[1]), read.notation, arguments.size() > 2};
  if (form.counts_decimals) {
    form.least_decimals = static_cast<int>(evaluator.integer(arguments[2]).clamped(-1, kUnbounded));
    form.most_decimals = static_cast<int>(evaluator.integer(arguments[3]).clamped(-1, kUnbounded));
    if (form.least_decimals < 0 || form.most_decimals < form.least_decimals) {
      throw EvaluationError("the numbers of decimals are negative or in the wrong order");
    }
  }
  return form;
}

std::size_t numeral_length(std::string_view text, const NumberForm& form) {
  std::string_view rest = text;
  const bool is_negative = take_one_of(rest, "-");
  const std::string_view whole = take_digits(rest);
  if (!is_plain_whole_number(whole)) return 0;
  if (form.is_integer) return is_negative && whole == "0" ? 0 : text.size() - rest.size();

  const bool has_point = take_one_of(rest, ".");
  const auto decimals = static_cast<int>(take_digits(rest).size());
  if (has_point && decimals == 0) return 0;
  if (decimals < form.least_decimals || decimals > form.most_decimals) return 0;

  if (form.notation != Notation::Fixed && take_one_of(rest, "eE")) {
    take_one_of(rest, "+-");
    if (!is_plain_whole_number(take_digits(rest))) return 0;
    if (form.counts_decimals && (whole.size() != 1 || whole == "0")) return 0;
  } else if (form.notation == Notation::Scientific) {
    return 0;
  }
  return text.size() - rest.size();
}

}  // namespace tempter::grammar
