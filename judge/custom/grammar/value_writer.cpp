#include "judge/custom/grammar/value_writer.h"

#include <algorithm>

namespace tempter::grammar {
namespace {

/// More decimals are written only where the form or a narrow range needs them.
constexpr int kUsualDecimals = 6;
constexpr int kMostDecimalsWritten = 1000;

bool is_legal_numeral(const std::string& text, const NumberForm& form) {
  if (text.empty() || numeral_length(text, form) != text.size()) return false;
  const Number value = Number::parse(text);
  return value >= form.least && value <= form.most;
}

std::string scientific_numeral(const Number& value, int decimals) {
  if (value == 0) return value.fixed(decimals) + "e0";
  // The length of the whole part leaves only a few steps of ten to take.
  auto exponent = static_cast<std::int64_t>(value.magnitude().floor().key().size()) - 1;
  Number mantissa = value.magnitude().as_float() / Number(10).power(exponent);
  for (; mantissa < 1; --exponent) mantissa = mantissa * 10;
  return (value < 0 ? "-" : "") + mantissa.fixed(decimals) + "e" + std::to_string(exponent);
}

}  // namespace

bool ValueWriter::applies(const Demand& demand) {
  return std::ranges::all_of(demand.guards, [&](const auto& guard) {
    return evaluator_.when_true(*guard.first, Symbols(1)).any() == guard.second;
  });
}

/// `step` is the least difference between two values. For a text, the bounds are on its length.
void ValueWriter::narrow(const Statement& read, Number& least, Number& most, const Number& step) {
  for (const Demand& demand : roles_.of(read).demands) {
    if (demand.relation == Operation::InArray ||
        demand.is_on_length != (read.action == Action::Pattern) || !applies(demand)) {
      continue;
    }
    const Number other = evaluator_.number(*demand.other);
    const Operation relation = demand.relation;
    if (relation != Operation::Less && relation != Operation::LessOrEqual) {
      least = std::max(least, relation == Operation::Greater ? other + step : other);
    }
    if (relation != Operation::Greater && relation != Operation::GreaterOrEqual) {
      most = std::min(most, relation == Operation::Less ? other - step : other);
    }
  }
}

std::optional<Value> ValueWriter::demanded_value(const ValueRequest& request) {
  // Far enough into a hash table for variety, and near enough to cost nothing.
  constexpr std::size_t kElementsToPickFrom = 64;
  for (const Demand& demand : roles_.of(request.read).demands) {
    if (demand.is_on_length || !applies(demand)) continue;
    if (demand.relation == Operation::Equal) return evaluator_.value(*demand.other);
    if (demand.relation != Operation::InArray || request.recorded) continue;
    const Variables::Elements& elements = evaluator_.variables().elements(demand.other->variable);
    if (elements.empty()) continue;
    const int place = drawer_.random().below(std::min(elements.size(), kElementsToPickFrom));
    return std::next(elements.begin(), place)->second;
  }
  return std::nullopt;
}

std::optional<WrittenValue> ValueWriter::write(const ValueRequest& request) {
  ValueRequest met = request;
  std::string demanded_text;
  if (const std::optional<Value> demanded = demanded_value(request)) {
    const auto* number = std::get_if<Number>(&*demanded);
    if (!number == (request.read.action == Action::Pattern)) {
      demanded_text = number ? number->text() : std::get<std::string>(*demanded);
      met.recorded = &demanded_text;
    }
  }
  if (request.read.action == Action::Pattern) return write_text(met);
  const NumberForm form = form_of(request.read, evaluator_);
  return form.is_integer ? write_integer(met, form) : write_float(met, form);
}

/// The most that leaves each later round its least value. A new value mostly takes a fair share.
std::optional<Number> ValueWriter::share_of_sum(const ValueRequest& request, const Number& least) {
  const auto& bounded = roles_.of(request.read).bounded_sum;
  if (!bounded || least < 0 || !evaluator_.variables().find(bounded->first->variable, ""))
    return std::nullopt;
  const Number room = evaluator_.number(*bounded->second) - evaluator_.number(*bounded->first) -
                      least * (request.rounds_left + 1);
  const bool takes_all =
      room < 0 || request.recorded ||
      drawer_.random().below(static_cast<std::size_t>(request.rounds_left) + 1) == 0;
  return least + (takes_all ? room : std::min(room, room * 2 / (request.rounds_left + 1)));
}

std::optional<WrittenValue> ValueWriter::write_integer(const ValueRequest& request,
                                                       NumberForm form) {
  const Role& role = roles_.of(request.read);
  narrow(request.read, form.least, form.most, 1);
  const Number least = form.least.ceiling();
  const Number most = std::min(form.most, share_of_sum(request, least).value_or(form.most)).floor();
  if (least > most) return std::nullopt;
  Number value;
  if (request.recorded) {
    value = std::clamp(Number::parse(*request.recorded).floor(), least, most);
  } else if (role.is_count && least >= 0) {
    const std::int64_t room = request.is_full ? 0 : (most - least).clamped(0, kUnbounded - 1);
    value = least + drawer_.count(request.read, 0, room, request.rounds_left);
  } else if (role.is_bound && bounds_are_counts_ && request.rounds_left == 0 && least >= 0 &&
             most < kUnbounded) {
    value = least + drawer_.count(0, (most - least).clamped(0, kUnbounded));
  } else {
    value = drawer_.integer(request.read, least, most, request.rounds_left);
  }
  for (const std::size_t test : role.completes) {
    if (roles_.unique_tests[test].test->operands.size() > 1) continue;
    value = first_unused(used_elements(test), value);
    if (value > most) value = first_unused(used_elements(test), least);
    if (value > most) return std::nullopt;
  }
  return WrittenValue{value.key(), value};
}

std::optional<WrittenValue> ValueWriter::write_float(const ValueRequest& request,
                                                     const NumberForm& form) {
  if (request.recorded && is_legal_numeral(*request.recorded, form)) {
    return WrittenValue{*request.recorded, Number::parse(*request.recorded).as_float()};
  }
  const int finest = std::min(form.most_decimals, kMostDecimalsWritten);
  int decimals = form.least_decimals;
  if (request.recorded) {
    const std::string& text = *request.recorded;
    const std::size_t after_point = text.size() - std::min(text.size(), text.find('.') + 1);
    if (after_point < text.size()) decimals = std::max(decimals, static_cast<int>(after_point));
  } else if (drawer_.scale().count > 1 && drawer_.random().percent(70)) {
    const int most = form.counts_decimals ? finest : kUsualDecimals;
    decimals = std::max(decimals, drawer_.random().one_of({1, 2, most}));
  }
  for (decimals = std::min(decimals, finest); decimals <= finest; ++decimals) {
    const Number unit = Number(10).power(decimals);
    Number least = form.least;
    Number most = form.most;
    narrow(request.read, least, most, Number(1).as_float() / unit);
    if (form.least > form.most) break;
    least = (least * unit).ceiling();
    most = (most * unit).floor();
    if (least > most) continue;
    // A style compares with earlier values, which may have had other decimals.
    if (!request.recorded) drawer_.restyle(request.read);
    const Number units =
        request.recorded
            ? std::clamp((Number::parse(*request.recorded) * unit).floor(), least, most)
            : drawer_.integer(request.read, least, most, 0, unit);
    const Number value = units.as_float() / unit;
    const std::string text = form.notation == Notation::Scientific
                                 ? scientific_numeral(value, decimals)
                                 : value.fixed(decimals);
    if (is_legal_numeral(text, form)) return WrittenValue{text, Number::parse(text).as_float()};
  }
  return std::nullopt;
}

std::optional<WrittenValue> ValueWriter::write_text(const ValueRequest& request) {
  const Regex& regex = evaluator_.regex(request.read);
  Number least = regex.shortest;
  Number most = regex.longest;
  narrow(request.read, least, most, 1);
  if (least > most || least > kLongestInputBytes) return std::nullopt;
  const std::int64_t shortest = least.clamped(0, kUnbounded);
  const std::int64_t longest = request.is_full ? shortest : most.clamped(0, kUnbounded);
  if (request.recorded) {
    std::string text = request.recorded->substr(0, most.clamped(0, kUnbounded));
    if (!text.empty() && std::ssize(text) < shortest) text.resize(shortest, text.back());
    if (std::ssize(text) >= shortest && longest_match(regex, text) == text.size()) {
      return WrittenValue{text, text};
    }
  }
  const std::string text = drawer_.text(request.read, regex, shortest, longest);
  return WrittenValue{text, text};
}

VariableId ValueWriter::used_elements(std::size_t unique_test) const {
  return evaluator_.variables().count() - 1 - unique_test;
}

/// A used integer is stored with a greater one, below which none is free.
Number ValueWriter::first_unused(VariableId used, Number from) {
  Variables& variables = evaluator_.variables();
  std::vector<std::string> passed;
  while (const Value* next = variables.find(used, key_of(from))) {
    passed.push_back(key_of(from));
    from = std::max(from + 1, std::get<Number>(*next));
  }
  for (std::size_t at = 0; at + 1 < passed.size(); ++at) variables.set(used, passed[at], from);
  return from;
}

const Statement* ValueWriter::note_elements(const Statement& setter) {
  Variables& variables = evaluator_.variables();
  for (const std::size_t index : roles_.of(setter).completes) {
    const UniqueTest& unique = roles_.unique_tests[index];
    std::string place;
    for (const Expression& target : setter.targets) {
      for (const Expression& array : unique.test->operands) {
        if (array.variable == target.variable) place = evaluator_.index_of(target);
      }
    }
    std::string tuple;
    bool is_whole = true;
    Number itself;
    for (const Expression& array : unique.test->operands) {
      const Value* part = variables.find(array.variable, place);
      is_whole = is_whole && part;
      if (part) tuple += key_of(*part);
      if (const auto* number = std::get_if<Number>(part)) itself = *number;
    }
    if (!is_whole) continue;
    if (variables.find(used_elements(index), tuple)) return unique.assertion;
    variables.set(used_elements(index), tuple, itself);
  }
  return nullptr;
}

void ValueWriter::forget_elements(const Statement& assertion) {
  for (const std::size_t index : roles_.of(assertion).asserts) {
    evaluator_.variables().unset(used_elements(index));
  }
}

}  // namespace tempter::grammar
