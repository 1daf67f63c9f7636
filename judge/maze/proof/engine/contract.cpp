#include "judge/maze/proof/engine/contract.h"

#include <algorithm>

namespace tempter::prover {
namespace {

using Table = TableKey::Table;

[[noreturn]] void refuse_search(const char* clause) {
  throw Refusal{{ReasonKind::UnknownSearch, clause}};
}

const Layout& layout_for(const Certificate& certificate, Size size) {
  const auto found = certificate.layouts.find(size);
  if (found == certificate.layouts.end())
    refuse_search("it does not keep its place and its marks in one way for every size of maze");
  return found->second;
}

TableKey channel_key(std::size_t channel, Moment moment, bool has_found) {
  return {Table::Channel,
          {static_cast<std::int64_t>(channel), static_cast<int>(moment), has_found ? 1 : 0}};
}

TableKey result_key(bool had_found, bool wins) {
  return {Table::Result, {had_found ? 1 : 0, wins ? 1 : 0}};
}

/// The cells, and then the places beside them.
std::vector<Spot> cells_and_border(Size size, bool with_border) {
  std::vector<Spot> spots = size.cells();
  for (int row = 0; row < size.rows && with_border; ++row)
    spots.insert(spots.end(), {{row, -1}, {row, size.cols}});
  for (int col = 0; col < size.cols && with_border; ++col)
    spots.insert(spots.end(), {{-1, col}, {size.rows, col}});
  return spots;
}

/// A channel's excess over its formula is a difference. For marks it is one without carries, which
/// is its own inverse and keeps the diagrams small.
Value combined(const Channel& channel, Operator operation, Value value, Value formula) {
  if (formula == Value(0, channel.width)) return value;
  return compute(channel.formula == Channel::Formula::Marks ? Operator::Xor : operation, value,
                 formula)
      .value;
}

Value value_of(const Element& element, const Memory& memory) {
  return plain_value_at(*memory.find(element.address.object), element.address.offset,
                        element.bytes);
}

void forget_scratch(const Certificate& certificate, State& state) {
  for (const ObjectId object : certificate.scratch) {
    if (state.memory.find(object) != nullptr)
      state.memory.change(object).fill(object.region == Region::Global ? Value::any(8)
                                                                       : Value::unset(8));
  }
}

}  // namespace

Contract::Contract(const Certificate& certificate, const SymbolicMaze& maze, Gaps& gaps)
    : certificate_(certificate),
      maze_(maze),
      gaps_(gaps),
      layout_(layout_for(certificate, maze.size())) {}

std::vector<Element> Contract::elements_in(const State& state) const {
  std::set<Address> taken;
  const auto take = [&](Address address, int bytes) {
    const Object* object = state.memory.find(address.object);
    if (object == nullptr || address.is_outside || !object->holds(address.offset, bytes) ||
        certificate_.scratch.contains(address.object))
      return false;
    const auto next = taken.lower_bound(address);
    if (next != taken.end() && *next < address + bytes) return false;
    for (int index = 0; index < bytes; ++index) taken.insert(address + index);
    return true;
  };
  for (const Channel& channel : certificate_.channels) {
    if (channel.argument < 0 && !take(channel.address, channel.width / 8))
      refuse_search("the variables that it changes are not the same for every maze");
  }
  std::vector<Element> elements;
  for (const bool is_border : {false, true}) {
    for (int array = 0; array < std::ssize(certificate_.arrays); ++array) {
      const int bytes = certificate_.arrays[array].bytes;
      for (const Spot cell :
           cells_and_border(maze_.size(), certificate_.arrays[array].has_border)) {
        if (maze_.size().holds(cell) == is_border) continue;
        const Address address =
            Address::of(static_cast<std::uint64_t>(layout_.addresses[array].at(cell)));
        if (take(address, bytes)) {
          elements.push_back({array, cell, address, bytes});
        } else if (!is_border) {
          refuse_search("its marks do not fit in their array");
        }
      }
    }
  }
  return elements;
}

int Contract::array_with_border_at(Address address, Spot near) const {
  for (int array = 0; array < std::ssize(certificate_.arrays); ++array) {
    for (const Spot cell : cells_and_border(maze_.size(), true)) {
      if (!maze_.size().holds(cell) && cell.distance_to(near) <= 1 &&
          layout_.addresses[array].at(cell) == address.pointer().number())
        return array;
    }
  }
  return -1;
}

Bdd Contract::is_current(Spot cell, const Visit& visit) const {
  if (visit.cell) return Bdd(cell == visit.cell);
  return maze_.size().holds(cell) ? maze_.is(End::Origin, cell) : Bdd();
}

Value Contract::with_marks(std::size_t index, const Visit& visit) const {
  const Channel& channel = certificate_.channels[index];
  Word word = visit.first_values[index].word();
  for (const Spot cell : maze_.size().cells()) {
    const std::int64_t place = layout_.places[index].at(cell) - channel.lowest_bit;
    if (place < 0 || place >= channel.width) continue;
    const Bdd is_marked =
        visit.is_visited(cell) | (channel.marks_current_cell ? is_current(cell, visit) : Bdd());
    Bdd& bit = word.bits[static_cast<std::size_t>(place)];
    bit = channel.clears_bits ? bit - is_marked : bit | is_marked;
  }
  return Value(word);
}

std::vector<Contract::Kind> Contract::kinds_of(const Element& element, const Visit& visit) const {
  const Spot cell = element.cell;
  const Size size = maze_.size();
  std::vector<Bdd> kinds(4);
  if (size.holds(cell)) {
    kinds.push_back(maze_.is_wall(cell));
    const Bdd is_visited = visit.is_visited(cell);
    for (const Bdd open :
         {maze_.is_floor(cell), maze_.is(End::Origin, cell), maze_.is(End::Goal, cell)})
      kinds.insert(kinds.end(), {open - is_visited, open & is_visited});
  } else {
    kinds[cell.row < 0 ? 0 : cell.row >= size.rows ? 1 : cell.col < 0 ? 2 : 3] = Bdd(true);
  }
  const Bdd is_here = is_current(cell, visit);
  std::vector<Kind> all;
  for (std::int64_t number = 0; number < std::ssize(kinds); ++number) {
    for (const Kind kind : {Kind{number, kinds[number] - is_here, false},
                            Kind{number, kinds[number] & is_here, true}}) {
      if (!kind.when.never()) all.push_back(kind);
    }
  }
  return all;
}

TableKey Contract::key_of(const Element& element, const Kind& kind, Moment moment, bool has_found) {
  return {Table::Cell,
          {element.array, kind.number, kind.is_current ? 1 + static_cast<int>(moment) : 0,
           has_found ? 1 : 0}};
}

ValueSet Contract::allowed(const Element& element, const Kind& kind, Moment moment,
                           bool has_found) const {
  ValueSet values = certificate_.table(key_of(element, kind, moment, has_found));
  if (has_found && !kind.is_current)
    values.add(certificate_.table(key_of(element, kind, moment, false)));
  return values;
}

Bdd Contract::is_kept(const Element& element, const Visit& visit) const {
  return certificate_.arrays[element.array].keeps_visited && maze_.size().holds(element.cell)
             ? visit.is_visited(element.cell)
             : Bdd();
}

bool Contract::is_pointer(const Channel& channel) const {
  return channel.argument >= 0 &&
         certificate_.search->parameters[channel.argument].content != Content::Integer;
}

Value Contract::formula(std::size_t index, const Visit& visit) const {
  const Channel& channel = certificate_.channels[index];
  // The object of a pointer stays that of the first call, so that none leads into a caller's frame.
  if (is_pointer(channel) && channel.lowest_bit > 0) return visit.first_values[index];
  if (channel.formula == Channel::Formula::Count)
    return visit.first_values[index] +
           visit.steps_made.resized(channel.width, true) * channel.per_step;
  if (channel.formula == Channel::Formula::Marks) return with_marks(index, visit);
  if (channel.formula != Channel::Formula::Place) return {0, channel.width};
  const Affine& place = layout_.places[index];
  if (visit.cell) return {place.at(*visit.cell), channel.width};
  Value at_origin(place.first, channel.width);
  for (const Spot cell : maze_.size().cells())
    at_origin =
        choose(maze_.is(End::Origin, cell), Value(place.at(cell), channel.width), at_origin);
  return at_origin;
}

Value Contract::channel_in(const State& state, const std::vector<Value>& arguments,
                           std::size_t index) const {
  const Channel& channel = certificate_.channels[index];
  if (channel.argument >= 0)
    return arguments[channel.argument].part(channel.lowest_bit, channel.width);
  return plain_value_at(*state.memory.find(channel.address.object), channel.address.offset,
                        channel.width / 8);
}

Bdd Contract::is_for_cell(const State& state, const std::vector<Value>& arguments,
                          const Visit& visit) const {
  Bdd fits(true);
  for (std::size_t index = 0; index < certificate_.channels.size(); ++index) {
    if (certificate_.channels[index].formula == Channel::Formula::Place)
      fits &= are_equal(channel_in(state, arguments, index), formula(index, visit));
  }
  return fits;
}

/// By the kind of cell, whether the goal has been passed, and how the steps compare with T.
Value Contract::kind_of_call(const Visit& visit) const {
  const auto number = [](int kind) { return Value(kind, 8); };
  const auto kind_of = [&](Spot spot) {
    if (!maze_.size().holds(spot)) return number(0);
    const Value open = choose(maze_.is(End::Goal, spot), number(3),
                              choose(maze_.is(End::Origin, spot), number(5), number(4)));
    return choose(maze_.is_wall(spot), number(1), choose(visit.is_visited(spot), number(2), open));
  };
  const Value cell = visit.cell ? kind_of(*visit.cell) : number(5);
  return cell.with_part(3, Value::truth(visit.has_passed_goal))
      .with_part(4, Value::truth(is_less(visit.steps_made, maze_.steps())))
      .with_part(5, Value::truth(are_equal(visit.steps_made, maze_.steps())));
}

void Contract::require(Machine& machine, const State& state, const std::vector<Value>* arguments,
                       const Visit& visit) const {
  const Moment moment = arguments != nullptr ? Moment::Call : Moment::Return;
  const auto require_in = [&](Bdd when, Value value, const TableKey& key, const ValueSet& also) {
    require_in_table(certificate_, gaps_, machine.facts(), state, when, value, key, also);
  };
  if (moment == Moment::Call)
    require_in(Bdd(true), kind_of_call(visit), {Table::Call, {state.has_found ? 1 : 0}}, {});
  for (const Element& element : visit.elements) {
    const Value value = value_of(element, state.memory);
    for (const Kind& kind : kinds_of(element, visit)) {
      require_in(kind.when, value, key_of(element, kind, moment, state.has_found),
                 state.has_found && !kind.is_current
                     ? certificate_.table(key_of(element, kind, moment, false))
                     : ValueSet());
    }
  }
  for (std::size_t index = 0; index < certificate_.channels.size(); ++index) {
    const Channel& channel = certificate_.channels[index];
    if (channel.argument >= 0 && moment == Moment::Return) continue;
    const Value value =
        channel_in(state, arguments != nullptr ? *arguments : std::vector<Value>(), index);
    const Value expected = formula(index, visit);
    const Value excess = combined(channel, Operator::Subtract, value, expected);
    if (is_pointer(channel))
      machine.rule_out(state, ~excess.is(0), ReasonKind::UnknownSearch,
                       "it passes on a pointer or a double that changes");
    require_in(Bdd(true), excess, channel_key(index, moment, state.has_found), {});
  }
}

void Contract::require_visited_as_in(const Memory& on_entry, Machine& machine, const State& state,
                                     const Visit& visit) const {
  for (const Element& element : visit.elements) {
    const Bdd must_stay = is_kept(element, visit);
    if (must_stay.never()) continue;
    const Bdd has_changed =
        must_stay - are_equal(value_of(element, on_entry), value_of(element, state.memory));
    if (!machine.facts().narrowed(has_changed & state.path, false).never())
      gaps_.changes_visited(element.array);
  }
}

void Contract::require_result(Machine& machine, const State& state, bool had_found, bool wins,
                              Value result) const {
  const bool is_number = result.width() > 0 &&
                         state.frames.back().instruction().operands[0].content == Content::Integer;
  require_in_table(certificate_, gaps_, machine.facts(), state, Bdd(true),
                   is_number ? result : Value::any(1), result_key(had_found, wins));
}

Bdd Contract::assume(Machine& machine, State& state, std::vector<Value>* arguments,
                     const Visit& visit) const {
  const Moment moment = arguments != nullptr ? Moment::Call : Moment::Return;
  // An empty table says that the case never arises. `require` keeps that true.
  Bdd is_possible =
      moment == Moment::Call
          ? ~certificate_.table({Table::Call, {state.has_found ? 1 : 0}}).lacks(kind_of_call(visit))
          : Bdd(true);
  for (const Element& element : visit.elements) {
    Value value = Value::any(8 * element.bytes);
    bool is_first = true;
    for (const Kind& kind : kinds_of(element, visit)) {
      const ValueSet values = allowed(element, kind, moment, state.has_found);
      if (values.is_empty()) {
        is_possible -= kind.when;
      } else {
        value = choose(std::exchange(is_first, false) ? Bdd(true) : kind.when,
                       values.member(machine, value.width()), value);
      }
    }
    if (moment == Moment::Return)
      value = choose(is_kept(element, visit), value_of(element, state.memory), value);
    state.memory.change(element.address.object).write(element.address.offset, value, Content::Raw);
  }
  for (std::size_t index = 0; index < certificate_.channels.size(); ++index) {
    const Channel& channel = certificate_.channels[index];
    if (channel.argument >= 0 && moment == Moment::Return) continue;
    const ValueSet& excess = certificate_.table(channel_key(index, moment, state.has_found));
    if (excess.is_empty()) return {};
    const Value member = excess.member(machine, channel.width);
    const Value value = combined(channel, Operator::Add, member, formula(index, visit));
    if (channel.argument >= 0) {
      (*arguments)[channel.argument] =
          (*arguments)[channel.argument].with_part(channel.lowest_bit, value);
    } else {
      state.memory.change(channel.address.object)
          .write(channel.address.offset, value, Content::Raw);
    }
  }
  forget_scratch(certificate_, state);
  return is_possible;
}

Value Contract::other_element(Machine& machine, const Element& element, const Visit& visit,
                              bool has_found) const {
  Value value = Value::any(8 * element.bytes);
  for (const Kind& kind : kinds_of(element, visit))
    value = choose(kind.when,
                   allowed(element, kind, Moment::Call, has_found).member(machine, value.width()),
                   value);
  return value;
}

void Contract::return_to(Machine& machine, const State& caller, const Visit& visit, Bdd wins,
                         bool keeps_found) const {
  for (const bool does_win : {false, true}) {
    const ValueSet& results = certificate_.table(result_key(caller.has_found, does_win));
    State state = caller;
    state.has_found = caller.has_found || does_win;
    if (results.is_empty() || !machine.narrow(state, does_win ? wins : ~wins)) continue;
    const Bdd is_possible = assume(machine, state, nullptr, visit);
    if ((~is_possible).meets(machine.facts().care) && !machine.narrow(state, is_possible)) continue;
    state.has_found = state.has_found && keeps_found;
    const int width = certificate_.search->result_width;
    machine.resume(std::move(state), width > 0 ? results.member(machine, width) : Value());
  }
}

}  // namespace tempter::prover
