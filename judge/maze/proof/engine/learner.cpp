#include "judge/maze/proof/engine/learner.h"

#include <algorithm>
#include <ranges>

#include "judge/maze/proof/engine/checker.h"
#include "judge/maze/proof/engine/guess.h"
#include "judge/maze/proof/engine/library.h"
#include "judge/maze/proof/engine/witness.h"

namespace tempter::prover {
namespace {

/// A table that would have more stands for any value. A cell may hold the step at which it was
/// entered.
constexpr std::size_t kMostValuesOfACell = 40;
constexpr std::size_t kMostOtherValues = 8;
constexpr std::int64_t kMostBytesOfAVariable = 16;
constexpr std::size_t kMostBytesWithTables = 1500;
constexpr std::size_t kMostCuts = 8;
/// The first failing cell often has no maze, so several are tried.
constexpr int kMostFailures = 16;
constexpr int kMostFailuresOfASize = 4;

/// The shape of the certificate has changed, so its tables are learnt anew.
struct Reshaped {};
struct EnoughOfThisSize {};

class Learner : public Gaps {
 public:
  Learner(const Code& code, Outcome& outcome)
      : code_(code), outcome_(outcome), certificate_(guess_certificate(code)) {}

  void run() {
    while (true) {
      try {
        learn_and_check();
        return;
      } catch (const Reshaped&) {
        certificate_.cuts.clear();
        certificate_.tables.clear();
      }
    }
  }

  void lacks_value(const TableKey& key, Value value) override {
    has_grown_ = true;
    ValueSet& table = certificate_.tables[key];
    if (value.is_number()) {
      table.numbers.insert(value.bits());
    } else {
      (value.where_unset().always() ? table.has_unset : table.has_any) = true;
    }
    const bool is_small = key.table != TableKey::Table::Cell && key.table != TableKey::Table::Call;
    if (table.numbers.size() > (is_small ? kMostOtherValues : kMostValuesOfACell))
      table.has_any = true;
  }

  void lacks_cut(const State& state, const Bdd::Point& example) override {
    if (certificate_.cuts.size() == kMostCuts)
      Machine::refuse(state, "so many places that begin to read a case");
    has_grown_ = true;
    if (certificate_.cuts.empty())
      certificate_.lasting_blocks = state.memory.slot_count(Region::Heap);
    Cut cut{state};
    State& base = cut.base;
    base.path = Bdd(true);
    base.memory.keep_first(Region::Heap, certificate_.lasting_blocks);
    for (const ObjectId id : base.memory.living()) {
      if (step_ != kStartOfFile && id.region == Region::Stack)
        make_plain(base.memory.change(id), example);
      // What all cuts share is best known from the first.
      const Object* first =
          certificate_.cuts.empty() ? nullptr : certificate_.cuts[0].base.memory.find(id);
      if (id.region != Region::Stack && first != nullptr) {
        if (tracked_.contains(id)) {
          make_plain(base.memory.change(id), example);
        } else {
          base.memory.put(id, *first);
        }
      } else if ((step_ == kStartOfFile && id.region != Region::Global) ||
                 !base.memory.find(id)->outlives_a_case(certificate_.lasting_blocks)) {
        make_plain(base.memory.change(id), example);
      }
    }
    certificate_.cuts.push_back(std::move(cut));
  }

  void differs_in_object(std::size_t index, ObjectId id, const State& state) override {
    has_grown_ = true;
    Cut& cut = certificate_.cuts[index];
    const Object* known = cut.base.memory.find(id);
    const Object* actual = state.memory.find(id);
    if (actual == nullptr || actual->size() != known->size()) {
      cut.base.memory.end_life(id);
      return;
    }
    const bool is_tracked = tracked_.contains(id) || id == kPrinted.object;
    const std::vector<std::int64_t> offsets =
        is_tracked ? actual->offsets_that_differ_from(*known) : std::vector<std::int64_t>();
    if (!is_tracked || offsets.size() > kMostBytesWithTables) {
      cut.unknown.insert(id);
      return;
    }
    for (const std::int64_t offset : offsets) {
      const TableKey key = key_of_byte(index, id, offset);
      if (!certificate_.tables.contains(key)) lacks_value(key, plain_value_at(*known, offset, 1));
    }
  }

  void differs_in_register(std::size_t cut, std::size_t frame, std::size_t index) override {
    has_grown_ = true;
    Value& known = certificate_.cuts[cut].base.frames[frame].registers[index];
    known = known == Value::any(known.width()) ? Value() : Value::any(known.width());
  }

  void writes_elsewhere(const State& state, Address address, std::int64_t size,
                        int border_of) override {
    const Object& object = *state.memory.find(address.object);
    const auto is_in_object = [&](const Affine& array) {
      return Address::of(static_cast<std::uint64_t>(array.first)).object == address.object;
    };
    if (border_of >= 0 && !certificate_.arrays[border_of].has_border) {
      certificate_.arrays[border_of].has_border = true;
    } else if (std::ranges::any_of(certificate_.layouts.at(step_).addresses, is_in_object)) {
      throw Unproved{
          {ReasonKind::UnknownSearch,
           "it may write to " + object.facts().name + " far from the current cell", state.line()},
          Bdd()};
    } else if ((object.size() <= kMostBytesOfAVariable || address == kPrinted) && size <= 8) {
      certificate_.channels.push_back({.address = address, .width = 8 * static_cast<int>(size)});
      for (Layout& layout : std::views::values(certificate_.layouts)) layout.places.emplace_back();
    } else {
      certificate_.scratch.insert(address.object);
    }
    throw Reshaped();
  }

  void changes_visited(int array) override {
    certificate_.arrays[array].keeps_visited = false;
    throw Reshaped();
  }

  /// Most objects are set anew for each case, so nothing is kept of one until that proves too
  /// little.
  void reads_unset(ObjectId object) override {
    const auto is_unknown = [&](const Cut& cut) { return cut.unknown.contains(object); };
    if (tracked_.contains(object) || std::ranges::none_of(certificate_.cuts, is_unknown)) return;
    stale_.insert(object);
    // Any value may do for a global, and then it is far cheaper.
    if (object.region != Region::Global) track_stale_objects();
  }

  void fails(const Unproved& failure, const SymbolicMaze* maze, std::optional<Spot> cell) override {
    if (failures_ == 0) track_stale_objects();
    if (failures_ == 0 && cell) promise_to_keep_visited();
    if (failures_++ == 0) {
      outcome_.reason = failure.reason;
      if (maze != nullptr)
        outcome_.reason.size = std::to_string(step_.rows) + "x" + std::to_string(step_.cols);
    }
    if (maze != nullptr && !failure.where.never()) {
      std::ranges::move(mazes_within(failure.where, *maze, cell, certificate_.searches_from_door),
                        std::back_inserter(outcome_.candidates));
    }
    if (++failures_of_size_ == kMostFailuresOfASize) throw EnoughOfThisSize();
  }

 private:
  void track_stale_objects() {
    if (stale_.empty()) return;
    tracked_.merge(stale_);
    throw Reshaped();
  }

  /// It has a cost, and says nothing new unless a kind of cell may hold several values.
  void promise_to_keep_visited() {
    const auto is_vague = [](const auto& table) {
      return table.first.table == TableKey::Table::Cell && table.second.numbers.size() > 2;
    };
    if (std::ranges::none_of(certificate_.tables, is_vague) || std::exchange(has_promised_, true))
      return;
    for (CellArray& array : certificate_.arrays) array.keeps_visited = true;
    throw Reshaped();
  }

  /// Gives it the content that it has in one example.
  void make_plain(Object& object, const Bdd::Point& example) const {
    const Object symbolic = object;
    const Byte filling = Byte::of(Value::unset(8));
    Object blank = object;
    blank.fill(filling.value());
    for (const std::int64_t offset : symbolic.offsets_that_differ_from(blank)) {
      const Byte byte = symbolic.byte(offset);
      const bool is_pointer = byte.content == Content::Pointer && byte.symbol == 0 &&
                              symbolic.holds(offset - byte.index, byte.size);
      if (byte.symbol != 0) {
        object.write(offset, plain_value_at(symbolic, offset, 1).at(example), Content::Raw);
      } else if (is_pointer && is_lost_block(symbolic.read(offset - byte.index, byte.size),
                                             certificate_.lasting_blocks)) {
        object.write(offset, Value::any(8), Content::Raw);
      }
    }
  }

  /// True if the certificate has grown.
  bool learn_from(Size step, bool with_search = true) {
    step_ = step;
    has_grown_ = false;
    failures_of_size_ = 0;
    Remarks unused;
    try {
      run_induction_step(code_, certificate_, step, *this, unused, with_search);
    } catch (const EnoughOfThisSize&) {
      return false;
    } catch (const Refusal& refusal) {
      if (failures_ == 0 && refusal.reason.kind != ReasonKind::TooMuchWork) track_stale_objects();
      throw;
    }
    return has_grown_;
  }

  void settle(const std::vector<Size>& steps, bool with_search = true) {
    for (std::size_t next = 0, quiet = 0; quiet < steps.size() && failures_ == 0;
         next = (next + 1) % steps.size())
      quiet = learn_from(steps[next], with_search) ? 0 : quiet + 1;
  }

  void learn_and_check() {
    settle({kStartOfFile});
    settle({{2, 2}, {3, 3}, kEndOfFile});
    // What earlier cases leave behind depends on their sizes, and the search need not run for that.
    if (!tracked_.empty())
      settle({{6, 6}, {6, 5}, {6, 4}, {6, 3}, {6, 2}, {5, 6}, {4, 6}, {3, 6}, {2, 6}}, false);
    for (Size first = kStartOfFile; failures_ == 0;) {
      const auto verdict = check(code_, certificate_, first);
      if (const auto* provisos = std::get_if<std::set<Proviso>>(&verdict)) {
        outcome_.provisos.assign(provisos->begin(), provisos->end());
        outcome_.status = provisos->empty() ? Status::Proved : Status::ProvedWithProviso;
        return;
      }
      first = std::get<Rejection>(verdict).step;
      settle({first});
    }
    collect_more_failures();
  }

  /// The smallest mazes are the easiest to make fail.
  void collect_more_failures() {
    const Size failed = step_;
    std::vector<Size> steps = all_steps();
    std::ranges::sort(steps, {},
                      [](Size size) { return std::pair(size.rows * size.cols, size.rows); });
    const std::int64_t last_work = work_spent() + kMostWorkOfAStep / 2;
    for (const Size step : steps) {
      if (step.rows > 0 && step != failed && failures_ < kMostFailures && work_spent() < last_work)
        learn_from(step);
    }
  }

  const Code& code_;
  Outcome& outcome_;
  Certificate certificate_;
  /// The objects whose bytes have tables between two cases.
  std::set<ObjectId> tracked_;
  /// Others in which a case reads what an earlier one left.
  std::set<ObjectId> stale_;
  Size step_;
  bool has_grown_ = false;
  bool has_promised_ = false;
  int failures_ = 0;
  int failures_of_size_ = 0;
};

}  // namespace

Outcome prove(const Code& code) {
  Outcome outcome;
  try {
    Learner(code, outcome).run();
  } catch (const Refusal& refusal) {
    if (outcome.reason.kind == ReasonKind::None) outcome.reason = refusal.reason;
  }
  return outcome;
}

}  // namespace tempter::prover
