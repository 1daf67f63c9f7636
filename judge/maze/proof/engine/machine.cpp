// The flow of control.
#include "judge/maze/proof/engine/machine.h"

#include <algorithm>
#include <ranges>

#include "judge/maze/proof/engine/library.h"

namespace tempter::prover {
namespace {

/// A merge puts the condition of a path into each byte that differs. States that differ in a whole
/// grid are cheaper apart.
constexpr std::size_t kMostBytesToMerge = 24;
constexpr std::ptrdiff_t kMostStatesAtAPlace = 4;

void finish_instruction(State& state, Value result) {
  Frame& frame = state.frames.back();
  if (const int target = frame.instruction().result; target >= 0) frame.registers[target] = result;
  ++frame.next;
}

bool takes(const Function& function, const Instruction& call) {
  const auto fits = [](const Operand& parameter, const Operand& argument) {
    return parameter.content == argument.content;
  };
  return call.operands.size() == function.parameters.size() + 1 &&
         (call.result < 0 || call.width == function.result_width) &&
         std::equal(function.parameters.begin(), function.parameters.end(), call.operands.begin(),
                    fits);
}

}  // namespace

State Machine::first_state(const Code& code) {
  State state{.memory = code.first_memory};
  for (const Function* entry : std::views::reverse(code.entries)) {
    std::vector<Value> arguments;
    arguments.reserve(entry->parameters.size());
    for (const Operand& parameter : entry->parameters)
      arguments.push_back(Value::any(parameter.constant.width()));
    state.enter(*entry, arguments);
    state.frames.back().was_called = false;
  }
  return state;
}

void Machine::schedule(State state) {
  State::Place place = state.place();
  const auto [first, last] = waiting_.equal_range(place);
  const bool must_merge = std::distance(first, last) == kMostStatesAtAPlace;
  const auto found = std::find_if(first, last, [&](const auto& other) {
    const Memory& memory = other.second.memory;
    return must_merge || (memory.has_the_blocks_of(state.memory) &&
                          memory.bytes_that_differ_from(state.memory) <= kMostBytesToMerge);
  });
  if (found == last) {
    waiting_.emplace(std::move(place), std::move(state));
  } else {
    found->second.merge(state);
  }
}

void Machine::run() {
  while (!waiting_.empty()) {
    State state = std::move(waiting_.extract(waiting_.begin()).mapped());
    try {
      while (step(state)) spend_work(1);
    } catch (Refusal& refusal) {
      if (refusal.reason.line == 0 && refusal.reason.kind != ReasonKind::TooMuchWork)
        refusal.reason.line = state.line();
      throw;
    }
  }
}

bool Machine::is_next_to_run(State& state) {
  if (waiting_.empty() || state.place() < waiting_.begin()->first) return true;
  schedule(std::move(state));
  return false;
}

bool Machine::narrow(State& state, Bdd condition) const {
  if (condition.always()) return true;
  if (!condition.meets(facts_.care)) return false;
  state.path &= condition;
  return state.path.meets(facts_.care);
}

void Machine::rule_out(const State& state, Bdd bad, ReasonKind kind,
                       std::string_view subject) const {
  if (!bad.meets(facts_.care) || !bad.meets(state.path)) return;
  const Bdd where = facts_.narrowed(bad & state.path, true);
  if (!where.never()) throw Unproved{{kind, std::string(subject), state.line()}, where};
}

void Machine::refuse(const State& state, std::string_view what) {
  throw Refusal{{ReasonKind::Unsupported, std::string(what), state.line()}};
}

Bdd Machine::is_true(Value value) {
  const Bdd any = value.where_any();
  const Bdd is_set = value.word().bits[0];
  return any.meets(facts_.care) ? any.choose(free_choice(), is_set) : is_set;
}

bool Machine::step(State& state) {
  const Frame& frame = state.frames.back();
  const Instruction& instruction = frame.instruction();
  switch (instruction.action) {
    case Action::Branch:
    case Action::Switch:
      return branch(state, instruction);
    case Action::Call:
      return call(state, instruction);
    case Action::Return:
      return leave(
          state, instruction.operands.empty() ? Value() : frame.value_of(instruction.operands[0]));
    case Action::Unreachable:
      rule_out(state, Bdd(true), ReasonKind::MissingReturn);
      return false;
    case Action::Unsupported:
      refuse(state, instruction.what);
    default:
      finish_instruction(state, result_of(state, instruction));
      return true;
  }
}

bool Machine::jump(State& state, int target) {
  Frame& frame = state.frames.back();
  const Block& block = frame.function->blocks[target];
  std::vector<Value> incoming;
  for (const Instruction& phi : block.instructions) {
    if (phi.action != Action::Phi) break;
    incoming.push_back(frame.value_of(
        phi.operands[std::ranges::find(phi.targets, frame.block) - phi.targets.begin()]));
  }
  std::fill(frame.registers.begin() + frame.function->lasting_registers, frame.registers.end(),
            Value());
  frame.rank = target <= frame.block ? 2 * block.end_of_loop + 1 : 2 * target;
  frame.block = target;
  frame.next = 0;
  for (const Value value : incoming) finish_instruction(state, value);
  return is_next_to_run(state);
}

bool Machine::branch(State& state, const Instruction& instruction) {
  const std::vector<int>& targets = instruction.targets;
  if (targets.size() == 1) return jump(state, targets[0]);
  const Frame& frame = state.frames.back();
  const Value tested = frame.value_of(instruction.operands[0]);
  if (instruction.action == Action::Branch && tested.is_number())
    return jump(state, targets[tested.bits() != 0 ? 0 : 1]);
  std::vector<std::pair<int, Bdd>> ways;
  Bdd rest(true);
  for (std::size_t index = 1; index < targets.size(); ++index) {
    const Value label = instruction.action == Action::Branch
                            ? Value(0, 1)
                            : frame.value_of(instruction.operands[index]);
    const Bdd taken = rest & is_true(compute(Operator::Equal, tested, label).value);
    ways.emplace_back(targets[index], taken);
    rest -= taken;
  }
  ways.emplace_back(targets[0], rest);
  std::erase_if(ways, [&](const auto& way) {
    return !way.second.meets(facts_.care) || !way.second.meets(state.path);
  });
  // The other ways are taken on no legal maze, so the path need not say which it took.
  if (ways.size() == 1) return jump(state, ways[0].first);
  for (const auto& [target, condition] : ways) {
    State taken = state;
    if (narrow(taken, condition) && jump(taken, target)) schedule(std::move(taken));
  }
  return false;
}

bool Machine::call(State& state, const Instruction& instruction) {
  std::vector<Value> arguments;
  arguments.reserve(instruction.operands.size());
  for (const Operand& operand : instruction.operands)
    arguments.push_back(state.frames.back().value_of(operand));
  const Function* function = code_.function_at(arguments.back());
  arguments.pop_back();
  if (function == nullptr) refuse(state, "a call through a pointer that it cannot follow");
  if (function->blocks.empty()) {
    call_library(*this, std::move(state), *function, arguments);
    return false;
  }
  const auto has_width = [](const Operand& parameter, Value argument) {
    return parameter.constant.width() == argument.width();
  };
  if (!takes(*function, instruction) ||
      !std::ranges::equal(function->parameters, arguments, has_width))
    refuse(state, "a call that does not fit the function");
  return !driver_.takes_call(*this, state, *function, arguments) &&
         call(state, *function, arguments);
}

bool Machine::call(State& state, const Function& function, const std::vector<Value>& arguments) {
  // gcc may use the library's abs in place of the program's, so the two must agree.
  const bool must_agree = is_magnitude(function.name);
  if (must_agree && arguments.size() != 1) refuse(state, "an abs of its own with other parameters");
  const Value promised = must_agree ? defined(state, magnitude(arguments[0])) : Value();
  if (function.bytes_unset_before > 0)
    unset(state, arguments[0], function.bytes_unset_before, false);
  state.enter(function, arguments);
  state.frames.back().promised = promised;
  for (int index = 0; index < std::ssize(function.locals); ++index) {
    const Local& local = function.locals[index];
    if (local.copied_from < 0) continue;
    if (!arguments[local.copied_from].is_number())
      refuse(state, "a struct that is passed from a place that varies");
    copy(state, {state.frames.back().local(index)},
         Address::of(arguments[local.copied_from].bits()), local.size);
  }
  return true;
}

bool Machine::leave(State& state, Value result) {
  const Frame& frame = state.frames.back();
  if (const Value promised = frame.promised; promised.width() > 0) {
    rule_out(state, promised.width() == result.width() ? ~are_equal(promised, result) : Bdd(true),
             ReasonKind::Unsupported, "an abs of its own that differs from the library's");
  }
  if (result.width() > 0 && frame.instruction().operands[0].content == Content::Pointer) {
    for (const auto& [pointer, condition] : result.cases(facts_.care)) {
      const ObjectId object = Address::of(pointer.bits()).object;
      if (object.region == Region::Stack && object.slot >= frame.first_slot)
        rule_out(state, condition, ReasonKind::BadPointer);
    }
  }
  if (frame.function->bytes_unset_after > 0)
    unset(state, frame.registers[0], frame.function->bytes_unset_after, true);
  if (driver_.takes_return(*this, state, result)) return false;
  if (frame.function == code_.entries.back() && !frame.was_called) {
    exit(std::move(state), result);
    return false;
  }
  const bool was_called = frame.was_called;
  state.memory.keep_first(Region::Stack, frame.first_slot);
  state.frames.pop_back();
  if (state.frames.empty()) {
    run_next_exit_handler(std::move(state));
    return false;
  }
  if (was_called) take_result(state, result);
  return is_next_to_run(state);
}

void Machine::resume(State state, Value result) {
  const Instruction& instruction = state.frames.back().instruction();
  if (instruction.result >= 0 && result.width() != instruction.width)
    refuse(state, "a call that does not fit the function");
  take_result(state, result);
  schedule(std::move(state));
}

/// In C a function may end without a value, as long as its caller uses none.
void Machine::take_result(State& state, Value result) const {
  if (state.frames.back().instruction().result >= 0)
    rule_out(state, result.where_unset(), ReasonKind::MissingReturn);
  finish_instruction(state, result);
}

void Machine::exit(State state, Value status) {
  driver_.exits(*this, state, status.width() > 0 ? status : Value::any(8));
  state.frames.clear();
  state.memory.keep_first(Region::Stack, 0);
  run_next_exit_handler(std::move(state));
}

void Machine::run_next_exit_handler(State state) {
  if (state.exit_handlers.empty()) {
    driver_.ends(*this, state);
    return;
  }
  const auto [function, argument] = state.exit_handlers.back();
  state.exit_handlers.pop_back();
  state.enter(*function, {argument});
  state.frames.back().was_called = false;
  schedule(std::move(state));
}

}  // namespace tempter::prover
