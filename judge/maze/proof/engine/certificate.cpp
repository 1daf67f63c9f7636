#include "judge/maze/proof/engine/certificate.h"

namespace tempter::prover {

Bdd ValueSet::lacks(Value value) const {
  if (has_any) return has_unset ? Bdd() : value.where_unset();
  if (value.is_number()) return Bdd(!numbers.contains(value.bits()));
  Bdd is_member = has_unset ? value.where_unset() : Bdd();
  for (const std::uint64_t number : numbers)
    is_member |= value.is(static_cast<std::int64_t>(number));
  return ~is_member;
}

Value ValueSet::member(Machine& machine, int width) const {
  std::vector<Value> choices;
  if (has_unset) choices.push_back(Value::unset(width));
  if (has_any || is_empty()) {
    choices.push_back(Value::any(width));
  } else {
    for (const std::uint64_t number : numbers)
      choices.emplace_back(static_cast<std::int64_t>(number), width);
  }
  while (choices.size() > 1) {
    const Bdd takes_first = machine.free_choice();
    const std::size_t pairs = choices.size() / 2;
    for (std::size_t index = 0; index < pairs; ++index) {
      choices[index] = choose(takes_first, choices[index], choices.back());
      choices.pop_back();
    }
  }
  return choices[0];
}

void ValueSet::add(const ValueSet& other) {
  numbers.insert(other.numbers.begin(), other.numbers.end());
  has_any = has_any || other.has_any;
  has_unset = has_unset || other.has_unset;
}

const ValueSet& Certificate::table(const TableKey& key) const {
  static const ValueSet empty;
  const auto found = tables.find(key);
  return found == tables.end() ? empty : found->second;
}

void require_in_table(const Certificate& certificate, Gaps& gaps, const Facts& facts,
                      const State& state, Bdd when, Value value, const TableKey& key,
                      const ValueSet& also) {
  while (true) {
    Bdd is_outside = when & certificate.table(key).lacks(value);
    if (!also.is_empty()) is_outside &= also.lacks(value);
    if (!is_outside.meets(facts.care) || !is_outside.meets(state.path)) return;
    const Bdd where = facts.narrowed(is_outside & state.path, false);
    if (where.never()) return;
    gaps.lacks_value(key, value.at(where.point_near({})));
  }
}

Value plain_value_at(const Object& object, std::int64_t offset, int size) {
  const Value value = object.read(offset, size);
  for (int index = 0; index < size; ++index) {
    const Content content = object.byte(offset + index).content;
    if (content == Content::Pointer || content == Content::Real) return value.any_where(Bdd(true));
  }
  return value;
}

}  // namespace tempter::prover
