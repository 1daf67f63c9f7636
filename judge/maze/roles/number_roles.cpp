// A slot has a role if it differs from a quantity by the same small offset on every probe.
#include <algorithm>
#include <functional>
#include <span>

#include "judge/explain/outline/queries.h"
#include "judge/maze/walk/probes.h"
#include "oracle/geometry.h"

namespace tempter {
namespace {

/// A count of '.' is two less than the open cells, and a grid with a border is two larger.
constexpr int kMaxRoleOffset = 2;
/// Fewer probes could agree by chance.
constexpr std::size_t kProbesForARole = 3;
/// Whatever it held at first, a reset, and its value. A loop's counter, which also ends at the
/// number of rows, changes more often.
constexpr std::ptrdiff_t kMaxChangesOfAnInput = 3;

/// Gathers pairs of what a slot held and what a quantity was.
class OffsetFit {
 public:
  void add(std::optional<std::int64_t> value, int quantity) {
    const bool is_near =
        value && *value >= quantity - kMaxRoleOffset && *value <= quantity + kMaxRoleOffset;
    const int offset = is_near ? static_cast<int>(*value) - quantity : 0;
    failed_ = failed_ || !is_near || offset != offset_.value_or(offset);
    offset_ = offset;
  }
  std::optional<int> offset() const { return failed_ ? std::nullopt : offset_; }

 private:
  std::optional<int> offset_;
  bool failed_ = false;
};

/// What is expected of a slot in a visit.
using Expectation = std::function<int(const WatchedCase&, const Visit&)>;

class NumberRoleFinder {
 public:
  NumberRoleFinder(const Tracer& tracer, const Probes& probes, Roles& roles)
      : slots_(tracer.slots()), probes_(probes), roles_(roles) {
    for (const WatchedCase& probe : probes) {
      if (!probe.visits.empty()) searched_.push_back(&probe);
    }
  }

  void find() {
    if (searched_.size() >= kProbesForARole) {
      find_current_cell();
      find_step_counts();
      find_neighbour();
    }
    find_fixed();
  }

 private:
  std::optional<int> fit(const Slot& slot, const Expectation& expected) const {
    OffsetFit fit;
    for (const WatchedCase* probe : searched_) {
      for (const Visit& visit : probe->visits)
        fit.add(visit.at_entry[slot], expected(*probe, visit));
    }
    return fit.offset();
  }

  /// It is given anew to each visit, or at least differs between two of them.
  bool moves(const Slot& slot) const {
    bool has_nested_visit = false;
    for (const WatchedCase* probe : searched_) {
      for (const Visit& visit : probe->visits) {
        if (visit.at_entry[slot] != probe->visits[0].at_entry[slot]) return true;
        has_nested_visit = has_nested_visit || visit.parent >= 0;
      }
    }
    return slot.variable->scope == roles_.search && slot.variable->storage == Storage::Parameter &&
           (!has_nested_visit || slot.selector.empty());
  }

  /// How many of its moves are single steps, or -1 if some search begins elsewhere than it should.
  int single_steps(const Roles& guess) const {
    int steps = 0;
    for (const WatchedCase* probe : searched_) {
      std::vector<Cell> cells;
      for (const Visit& visit : probe->visits) {
        const std::optional<Cell> cell = guess.current_cell(visit.at_entry, probe->maze);
        if (!cell) return -1;
        cells.push_back(*cell);
        if (visit.parent >= 0) {
          steps += distance(*cell, cells[static_cast<std::size_t>(visit.parent)]) == 1 ? 1 : 0;
        } else if (distance(*cell, guess.origin(probe->maze)) !=
                   (guess.starts_at_neighbours ? 1 : 0)) {
          return -1;
        }
      }
    }
    return steps;
  }

  std::vector<std::vector<Role>> ways_to_hold_a_cell() const {
    std::vector<const Slot*> moving;
    for (const Slot& slot : slots_) {
      if (searched_[0]->visits[0].at_entry[slot] && moves(slot)) moving.push_back(&slot);
    }
    std::vector<std::vector<Role>> ways;
    for (const Slot* first : moving) {
      for (const int offset : {0, 1}) {
        for (const Slot* second : moving) {
          if (second == first) continue;
          ways.push_back({{first, Quantity::Row, offset}, {second, Quantity::Col, offset}});
          ways.push_back({{first, Quantity::Row, offset}, {second, Quantity::Col, 1 - offset}});
        }
        ways.push_back({{first, Quantity::Index, offset}});
      }
    }
    return ways;
  }

  void find_current_cell() {
    const std::vector<std::vector<Role>> ways = ways_to_hold_a_cell();
    Roles guess = roles_;
    int most = -1;
    for (const bool at_neighbours : {false, true}) {
      for (const bool from_door : {false, true}) {
        guess.starts_at_neighbours = at_neighbours;
        guess.searches_from_door = from_door;
        for (const std::vector<Role>& way : ways) {
          guess.numbers = way;
          const int steps = single_steps(guess);
          if (steps > most) roles_ = guess;
          most = std::max(most, steps);
        }
      }
      if (most >= 0) return;
    }
  }

  void find_step_counts() {
    const int lead = roles_.starts_at_neighbours ? 1 : 0;
    const std::array<std::pair<Quantity, Expectation>, 3> counts{
        {{Quantity::Steps, [=](const WatchedCase&, const Visit& v) { return v.depth + lead; }},
         {Quantity::StepsLeft,
          [=](const WatchedCase& c, const Visit& v) { return c.maze.steps() - v.depth - lead; }},
         {Quantity::OpenCellsLeft, [=](const WatchedCase& c, const Visit& v) {
            return c.maze.open_cells() - v.depth - lead;
          }}}};
    for (const Slot& slot : slots_) {
      if (roles_.role_of(&slot) != nullptr || !moves(slot)) continue;
      for (const auto& [quantity, expected] : counts) {
        if (const auto offset = fit(slot, expected))
          roles_.numbers.push_back({&slot, quantity, *offset});
      }
    }
  }

  bool is_passed_on_as(const Slot& slot, const Role& current) const {
    bool differs = false;
    for (const WatchedCase* probe : searched_) {
      for (const Visit& visit : probe->visits) {
        if (visit.parent < 0) continue;
        // The parameter of a helper such as inside(x, y) is gone by then.
        const bool is_there =
            slot.variable->storage != Storage::Parameter ||
            (visit.call != nullptr && is_within(*visit.call, *slot.variable->scope));
        if (!is_there || visit.at_call[slot] != visit.at_entry[*current.slot]) return false;
        differs =
            differs || visit.at_call[slot] != probe->visit(visit.parent).at_entry[*current.slot];
      }
    }
    return differs;
  }

  void find_neighbour() {
    for (const auto& [now, next] :
         {std::pair(Quantity::Row, Quantity::NextRow), std::pair(Quantity::Col, Quantity::NextCol),
          std::pair(Quantity::Index, Quantity::NextIndex)}) {
      if (roles_.find(now) == nullptr) continue;
      const Role current = *roles_.find(now);
      for (const Slot& slot : slots_) {
        if (roles_.role_of(&slot) == nullptr && is_passed_on_as(slot, current)) {
          roles_.numbers.push_back({&slot, next, current.offset});
        }
      }
    }
  }

  /// Where a program that makes no visit has read the maze and done its work.
  std::size_t end_of_case(const Trace& trace) const {
    if (roles_.case_loop == nullptr) return trace.events.size();
    const std::vector<std::size_t> rounds = rounds_of(trace, *roles_.case_loop);
    std::size_t end = rounds.size() > 1 ? rounds[1] : trace.events.size();
    while (end > 0 && (trace.events[end - 1].kind != EventKind::Statement ||
                       !is_within(*trace.events[end - 1].node, body_of(*roles_.case_loop)))) {
      --end;
    }
    return end > 0 && trace.is_complete ? end : trace.events.size();
  }

  void find_fixed() {
    struct Sample {
      const Maze* maze;
      std::vector<SlotValues> moments;
      std::vector<std::ptrdiff_t> changes;
    };
    std::vector<Sample> samples;
    const bool uses_visits = searched_.size() >= kProbesForARole;
    for (const WatchedCase& probe : probes_) {
      if (uses_visits && probe.visits.empty()) continue;
      const std::size_t end = uses_visits ? probe.search_begin() : end_of_case(probe.trace);
      Sample sample{&probe.maze, {}, std::vector<std::ptrdiff_t>(slots_.size())};
      for (const Visit& visit : probe.visits) sample.moments.push_back(visit.at_entry);
      if (!uses_visits) sample.moments = {SlotValues(probe.trace, end)};
      for (const Event& event : std::span(probe.trace.events).first(end)) {
        if (event.kind == EventKind::Change)
          ++sample.changes[static_cast<std::size_t>(event.slot->id)];
      }
      samples.push_back(std::move(sample));
    }
    for (const Slot& slot : slots_) {
      for (auto quantity = Quantity::Rows; is_fixed(quantity) && roles_.role_of(&slot) == nullptr;
           quantity = static_cast<Quantity>(static_cast<int>(quantity) + 1)) {
        if (const auto offset = fit_fixed(slot, quantity, samples, is_handed_to_search(slot))) {
          roles_.numbers.push_back({&slot, quantity, *offset});
        }
      }
    }
  }

  /// The counters of the loops that look for S hold the start, if the search is called right there.
  bool is_handed_to_search(const Slot& slot) const {
    const Node* call = searched_.size() >= kProbesForARole ? searched_[0]->visits[0].call : nullptr;
    return call != nullptr && std::ranges::any_of(slot.variable->uses, [&](const Node* use) {
             return use->parent->callee == roles_.search && is_within(*use, *call);
           });
  }

  template <class Samples>
  static std::optional<int> fit_fixed(const Slot& slot, Quantity quantity, const Samples& samples,
                                      bool is_handed_on) {
    const bool is_count =
        quantity == Quantity::Walls || quantity == Quantity::OpenCells ||
        (is_handed_on && (quantity == Quantity::StartRow || quantity == Quantity::StartCol));
    OffsetFit fit;
    std::size_t seen = 0;
    for (const auto& sample : samples) {
      if (!sample.moments[0][slot]) continue;
      ++seen;
      if (!is_count && sample.changes[static_cast<std::size_t>(slot.id)] > kMaxChangesOfAnInput) {
        return std::nullopt;
      }
      for (const SlotValues& values : sample.moments) {
        fit.add(values[slot], fixed_quantity(quantity, *sample.maze));
      }
    }
    return seen >= kProbesForARole ? fit.offset() : std::nullopt;
  }

  const std::vector<Slot>& slots_;
  const Probes& probes_;
  Roles& roles_;
  std::vector<const WatchedCase*> searched_;
};

}  // namespace

bool is_fixed(Quantity quantity) { return quantity <= Quantity::DoorIndex; }

int fixed_quantity(Quantity quantity, const Maze& maze) {
  const auto index = [&](Cell cell) { return cell.row * maze.cols() + cell.col; };
  const std::array values{maze.rows(),       maze.cols(),         maze.steps(),
                          maze.wall_count(), maze.open_cells(),   maze.start().row,
                          maze.start().col,  index(maze.start()), maze.door().row,
                          maze.door().col,   index(maze.door())};
  return values.at(static_cast<std::size_t>(quantity));
}

void find_number_roles(const Tracer& tracer, const Probes& probes, Roles& roles) {
  NumberRoleFinder(tracer, probes, roles).find();
}

}  // namespace tempter
