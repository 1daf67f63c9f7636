// The instructions that compute a value.
#include <algorithm>
#include <bit>

#include "judge/maze/proof/engine/library.h"

namespace tempter::prover {
namespace {

constexpr int kObjectBits = Address::kOutsideBit - Address::kOffsetBits;

Value object_of(Value pointer) { return pointer.part(Address::kOffsetBits, kObjectBits); }

Value plain_address(Value pointer) { return pointer.with_part(Address::kOutsideBit, Value(0, 1)); }

Value negated_if(bool negates, Value truth) {
  return negates ? compute(Operator::Xor, truth, Value(1, 1)).value : truth;
}

/// Whether C says that two pointers into different objects are not equal.
bool surely_differ(const Memory& memory, Value one, Value other) {
  if (!one.is_number() || !other.is_number()) return false;
  int constants = 0;
  for (const Address address : {Address::of(one.bits()), Address::of(other.bits())}) {
    const Object* object = memory.find(address.object);
    if (object == nullptr || !object->holds(address.offset, 1)) return false;
    constants += object->facts().is_constant ? 1 : 0;
  }
  return constants < 2;
}

}  // namespace

Value Machine::defined(const State& state, const Computed& computed) const {
  rule_out(state, computed.undefined, ReasonKind::Overflow);
  return computed.value;
}

Value Machine::element(const State& state, const Instruction& instruction) const {
  const Frame& frame = state.frames.back();
  const Value base = frame.value_of(instruction.operands[0]);
  Value pointer = base + Value(instruction.bytes, kWidestWord);
  Bdd is_outside;
  std::size_t operand = 0;
  for (const auto& [stride, length] : instruction.subscripts) {
    const Value index = frame.value_of(instruction.operands[++operand]).resized(kWidestWord, true);
    if (index == Value(0, kWidestWord) || stride == 0) continue;
    const int room =
        Address::kOffsetBits - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(stride)));
    if (!index.is_number() || std::abs(index.number() / 2) >= (1 << room) / 4)
      rule_out(state, exceeds(index, room), ReasonKind::BadPointer);
    pointer = pointer + index * stride;
    if (length > 0)
      is_outside |= compute(Operator::UnsignedLess, index, Value(length, kWidestWord)).value.is(0);
  }
  if (pointer != base)
    rule_out(state, ~are_equal(object_of(base), object_of(pointer)) | base.is(0),
             ReasonKind::BadPointer);
  if (is_outside.never() || !is_outside.meets(facts_.care)) return pointer;
  return pointer.with_part(Address::kOutsideBit,
                           Value::truth(is_outside | pointer.word().bits[Address::kOutsideBit]));
}

Value Machine::compare_pointers(const State& state, const Instruction& instruction) const {
  const Value one = plain_address(state.frames.back().value_of(instruction.operands[0]));
  const Value other = plain_address(state.frames.back().value_of(instruction.operands[1]));
  const bool is_difference = instruction.action == Action::SubtractPointers;
  const bool is_equality = instruction.operation == Operator::Equal;
  // Where objects lie differs from build to build. std::string only asks whether two overlap.
  const auto asks_about_overlap = [](const Frame& frame) {
    const std::string& name = frame.function->name;
    return !frame.function->is_users_own && (name.ends_with(">::_M_is_local() const") ||
                                             name.ends_with(">::_M_disjunct(char const*) const"));
  };
  if (is_difference || !((is_equality && surely_differ(state.memory, one, other)) ||
                         std::ranges::any_of(state.frames, asks_about_overlap))) {
    const Bdd has_null = is_equality ? one.is(0) | other.is(0) : Bdd();
    rule_out(state, ~(are_equal(object_of(one), object_of(other)) | has_null),
             ReasonKind::BadPointer);
  }
  return is_difference
             ? one - other
             : negated_if(instruction.flag, compute(instruction.operation, one, other).value);
}

Value Machine::result_of(State& state, const Instruction& instruction) {
  const auto operand = [&](std::size_t index) {
    return state.frames.back().value_of(instruction.operands[index]);
  };
  switch (instruction.action) {
    case Action::Compute:
      // gcc 12 may divide in a narrower type, in which that overflows.
      if (instruction.operation == Operator::Divide || instruction.operation == Operator::Remainder)
        rule_out(state, operand(1).is(-1), ReasonKind::Unsupported, "a division by -1");
      return negated_if(instruction.flag,
                        defined(state, compute(instruction.operation, operand(0), operand(1))));
    case Action::ComparePointers:
    case Action::SubtractPointers:
      return compare_pointers(state, instruction);
    case Action::Resize:
      return operand(0).resized(instruction.width, instruction.flag);
    case Action::ToTruth:
      // Whether it may be any was seen to when it was loaded.
      rule_out(state, operand(0).part(1, operand(0).width() - 1).is_not(0), ReasonKind::Unsupported,
               "a bool that may be neither 0 nor 1");
      return operand(0).resized(1, false);
    case Action::Select:
      return choose(is_true(operand(0)), operand(1), operand(2));
    case Action::RealSum:
      return real_sum(operand(0), operand(1), instruction.flag);
    case Action::RealProduct:
      return real_product(operand(0), operand(1));
    case Action::ToReal:
      return real_from(operand(0), instruction.flag);
    case Action::FromReal:
      return defined(state, whole_from(operand(0), instruction.width));
    case Action::Load:
      return load(state, operand(0), instruction.width, instruction.content);
    case Action::Store: {
      const Content content = instruction.operands[0].content;
      store(state, operand(1), operand(0),
            instruction.flag && content == Content::Integer ? Content::Raw : content);
      return {};
    }
    case Action::Element:
      return element(state, instruction);
    default:
      return operand(0);
  }
}

}  // namespace tempter::prover
