#include "judge/maze/proof/engine/case_induction.h"

#include <algorithm>

#include "judge/maze/proof/engine/library.h"
#include "judge/maze/proof/engine/search_induction.h"
#include "judge/maze/proof/protocol.h"

namespace tempter::prover {
namespace {

/// The offsets of the object's bytes that have a table at this cut.
std::vector<std::int64_t> offsets_with_tables(const Certificate& certificate, std::size_t cut,
                                              ObjectId object) {
  std::vector<std::int64_t> offsets;
  const auto end = certificate.tables.lower_bound(key_of_byte(cut, object, INT64_MAX));
  for (auto each = certificate.tables.lower_bound(key_of_byte(cut, object, 0)); each != end; ++each)
    offsets.push_back(each->first.indices.back());
  return offsets;
}

class Step : public Driver {
 public:
  Step(const Certificate& certificate, Size size, Gaps& gaps)
      : certificate_(certificate), size_(size), gaps_(gaps) {
    if (size.rows > 0)
      search_.emplace(certificate, maze_.emplace(size, certificate.searches_from_door), gaps);
  }

  void run(const Code& code, Remarks& remarks, bool with_search) {
    try {
      if (!search_ || !maze_) {
        run_from_cuts(code, remarks, {},
                      Input::of(size_ == kEndOfFile ? "0 0 0\n" : "", size_ == kEndOfFile,
                                size_ == kStartOfFile));
        return;
      }
      if (!certificate_.begins_beside_origin)
        run_from_cuts(code, remarks, maze_->facts(), maze_->input());
      for (const Spot origin :
           certificate_.begins_beside_origin ? size_.cells() : std::vector<Spot>()) {
        search_->begin_origin(origin);
        run_from_cuts(code, remarks, maze_->facts_from(origin), maze_->input_from(origin));
        search_->finish_origin();
      }
    } catch (const Unproved& failure) {
      gaps_.fails(failure, maze_ ? &*maze_ : nullptr, std::nullopt);
      return;
    }
    if (with_search) search_->hold_body_to_contract(code, remarks, first_free_);
  }

  bool takes_call(Machine& machine, State& state, const Function& function,
                  const std::vector<Value>& arguments) override {
    if (&function != certificate_.search) return false;
    if (!search_)
      throw Refusal{{ReasonKind::UnknownSearch, "it is also called when there is no maze"}};
    search_->take_first_call(machine, state, arguments);
    return true;
  }

  void reads_unset(ObjectId object) override { gaps_.reads_unset(object); }

  void reaches_next_case(Machine& machine, State& state) override {
    require_right_output(machine, state);
    state.memory.change(kPrinted.object).write(kPrinted.offset, Value(0, 8), Content::Raw);
    const auto is_here = [&](const Cut& cut) { return is_at(state, cut); };
    while (std::ranges::none_of(certificate_.cuts, is_here))
      gaps_.lacks_cut(state, (state.path & machine.facts().care).point_near({}));
    const auto cut = static_cast<std::size_t>(std::ranges::find_if(certificate_.cuts, is_here) -
                                              certificate_.cuts.begin());
    require_registers(state, cut);
    for (const ObjectId object : certificate_.cuts[cut].base.memory.living())
      require_object(machine, state, cut, object);
  }

  void exits(Machine& machine, State& state, Value status) override {
    if (size_ != kEndOfFile) machine.rule_out(state, Bdd(true), ReasonKind::StopsEarly);
    machine.rule_out(state, ~status.is(0), ReasonKind::ExitStatus);
  }

  void ends(Machine& machine, State& state) override { require_right_output(machine, state); }

 private:
  void run_from_cuts(const Code& code, Remarks& remarks, const Facts& facts, const Input& input) {
    Machine machine(code, *this, facts, &input, remarks, SymbolicMaze::kFirstFreeVariable);
    if (size_ == kStartOfFile) machine.schedule(Machine::first_state(code));
    Bdd is_later_cut(true);
    for (std::size_t cut = 0; cut < certificate_.cuts.size() && size_ != kStartOfFile; ++cut) {
      State state = any_state_at(machine, cut);
      state.path =
          cut + 1 < certificate_.cuts.size() ? is_later_cut & machine.free_choice() : is_later_cut;
      is_later_cut -= state.path;
      machine.schedule(std::move(state));
    }
    machine.run();
    first_free_ = std::max(first_free_, machine.first_free());
  }

  State any_state_at(Machine& machine, std::size_t index) const {
    const Cut& cut = certificate_.cuts[index];
    State state = cut.base;
    state.input_position = 0;
    state.has_found = false;
    for (const ObjectId object : state.memory.living()) {
      if (cut.unknown.contains(object)) {
        state.memory.change(object).fill(Value::unset(8));
        continue;
      }
      for (const std::int64_t offset : offsets_with_tables(certificate_, index, object))
        state.memory.change(object).write(
            offset, certificate_.table(key_of_byte(index, object, offset)).member(machine, 8),
            Content::Raw);
    }
    // A block that an earlier case left on the heap is gone, and no pointer to it is known.
    state.memory.keep_first(Region::Heap, certificate_.lasting_blocks);
    return state;
  }

  void require_right_output(const Machine& machine, const State& state) const {
    const Bdd is_right = maze_ ? SymbolicMaze::has_path().choose(has_printed(state, "YES\n"),
                                                                 has_printed(state, "NO\n"))
                               : has_printed(state, "");
    machine.rule_out(state, ~is_right, ReasonKind::WrongOutput);
  }

  /// A value of the base that the state has too, or one that stands for any.
  bool covers(Value known, Value actual) const {
    const bool is_lost =
        known.width() == kWidestWord && is_lost_block(known, certificate_.lasting_blocks);
    return known.outlives_a_restart() && !is_lost &&
           (known == actual || known.width() == 0 ||
            known == Value::any(actual.width() > 0 ? actual.width() : known.width()));
  }

  void require_registers(const State& state, std::size_t cut) {
    for (std::size_t depth = 0; depth < state.frames.size(); ++depth) {
      const std::vector<Value>& registers = state.frames[depth].registers;
      for (std::size_t index = 0; index < registers.size(); ++index) {
        while (
            !covers(certificate_.cuts[cut].base.frames[depth].registers[index], registers[index]))
          gaps_.differs_in_register(cut, depth, index);
      }
    }
  }

  void require_object(const Machine& machine, const State& state, std::size_t cut, ObjectId id) {
    const Object* actual = state.memory.find(id);
    const Object* known = certificate_.cuts[cut].base.memory.find(id);
    if (actual == nullptr || actual->size() != known->size()) {
      gaps_.differs_in_object(cut, id, state);
      return;
    }
    std::vector<std::int64_t> offsets = offsets_with_tables(certificate_, cut, id);
    if ((actual == known && offsets.empty()) || certificate_.cuts[cut].unknown.contains(id)) return;
    const auto has_table = [&](std::int64_t offset) {
      return certificate_.tables.contains(key_of_byte(cut, id, offset));
    };
    if (!std::ranges::all_of(actual->offsets_that_differ_from(*known), has_table)) {
      gaps_.differs_in_object(cut, id, state);
      if (certificate_.cuts[cut].unknown.contains(id)) return;
      offsets = offsets_with_tables(certificate_, cut, id);
    }
    for (const std::int64_t offset : offsets)
      require_in_table(certificate_, gaps_, machine.facts(), state, Bdd(true),
                       plain_value_at(*actual, offset, 1), key_of_byte(cut, id, offset));
  }

  const Certificate& certificate_;
  Size size_;
  Gaps& gaps_;
  std::optional<SymbolicMaze> maze_;
  std::optional<SearchInduction> search_;
  int first_free_ = SymbolicMaze::kFirstFreeVariable;
};

}  // namespace

void run_induction_step(const Code& code, const Certificate& certificate, Size size, Gaps& gaps,
                        Remarks& remarks, bool with_search) {
  restart_values();
  limit_work(std::min(kMostWork, work_spent() + kMostWorkOfAStep));
  Step(certificate, size, gaps).run(code, remarks, with_search);
}

bool is_at(const State& state, const Cut& cut) {
  const auto is_same = [](const Frame& one, const Frame& other) {
    return one.function == other.function && one.block == other.block && one.next == other.next &&
           one.promised.width() == 0;
  };
  return std::ranges::equal(state.frames, cut.base.frames, is_same) &&
         state.exit_handlers == cut.base.exit_handlers;
}

TableKey key_of_byte(std::size_t cut, ObjectId object, std::int64_t offset) {
  return {TableKey::Table::Byte,
          {static_cast<std::int64_t>(cut), static_cast<int>(object.region), object.slot, offset}};
}

}  // namespace tempter::prover
