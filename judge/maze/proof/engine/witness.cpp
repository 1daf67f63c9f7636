#include "judge/maze/proof/engine/witness.h"

#include <algorithm>
#include <bit>

#include "base/random.h"
#include "solvers/limits.h"

namespace tempter::prover {
namespace {

constexpr int kSamples = 3000;
constexpr std::size_t kMostMazes = 150;
constexpr int kStepsToLayAWalk = 1500;
/// Hill climbing is for the first few walks that have rivals.
constexpr int kMostClimbs = 40;
constexpr int kMovesOfAClimb = 150;
constexpr int kMostRivals = 200;
constexpr int kStepsToCountRivals = 30'000;

/// Cells are bits, in rows of eight.
using Cells = std::uint64_t;

Cells bit_of(Spot cell) { return Cells{1} << (8 * cell.row + cell.col); }

/// One point of the failing set, as a maze and the walk's place in it.
struct Sample {
  Spot origin;
  Spot goal;
  int steps = 0;
  int steps_made = 0;
  Cells open = 0;
  /// The move from the failing cell that wins, if there is one.
  std::optional<Spot> next;
};

class WitnessSearch {
 public:
  WitnessSearch(Bdd failing, const SymbolicMaze& maze, std::optional<Spot> cell, bool from_door)
      : failing_(failing),
        maze_(maze),
        size_(maze.size()),
        cells_(size_.cells()),
        cell_(cell),
        ends_(from_door ? "DS" : "SD") {
    for (const Spot each : cells_) {
      if (!failing.meets(maze.is_wall(each))) must_be_open_ |= bit_of(each);
      if (!failing.meets(~maze.is_wall(each))) must_be_wall_ |= bit_of(each);
    }
  }

  std::set<std::string> mazes() {
    for (int round = 0; round < kSamples && found_.size() < kMostMazes; ++round) {
      Bdd::Point point = random_point();
      Sample sample = sample_at(point);
      if (round % 200 == 0) add(point);
      for (const bool wins : {true, false}) {
        std::vector<Spot> walk{sample.origin};
        fuel_ = kStepsToLayAWalk;
        if ((wins || cell_) && lay(sample, walk, sample.open & ~bit_of(sample.origin), wins))
          add_around(point, sample, walk, wins);
        if (!wins && sample.next) break;
      }
    }
    return std::move(found_);
  }

 private:
  Bdd::Point random_point() {
    Bdd::Point point(kVariableCount);
    for (int variable = 0; variable < 2 * SymbolicMaze::kFirstFreeVariable; ++variable)
      point[variable] = random_.percent(50);
    for (const Spot each : cells_) maze_.put_cell(point, each, '.', false);
    for (const char end : ends_) maze_.put_cell(point, random_.pick(cells_), end, false);
    const int steps =
        random_.between(1, std::min(limits::kMaxLegalSteps, static_cast<int>(cells_.size())));
    SymbolicMaze::put_numbers(point, steps, random_.between(0, steps));
    return failing_.point_near(std::move(point));
  }

  Sample sample_at(const Bdd::Point& point) {
    Sample sample{.steps = static_cast<int>(maze_.steps().at(point).number()),
                  .steps_made = static_cast<int>(maze_.steps_made().at(point).number())};
    for (const Spot each : cells_) {
      const char symbol = maze_.symbol_at(point, each);
      if (symbol == ends_[0]) sample.origin = each;
      if (symbol == ends_[1]) sample.goal = each;
      // Walls that only make up a count may stand anywhere.
      if ((must_be_wall_ & bit_of(each)) == 0 && (symbol != 'X' || random_.percent(70)))
        sample.open |= bit_of(each);
    }
    for (std::size_t move = 0; cell_ && size_.holds(*cell_) && move < kMoves.size(); ++move) {
      if (maze_.wins_by(*cell_, move).holds_at(point) && (!sample.next || random_.percent(50)))
        sample.next = *cell_ + kMoves[move];
    }
    return sample;
  }

  /// Extends `walk` at random, through the failing cell at its step. If it `wins`, on to the goal.
  bool lay(const Sample& sample, std::vector<Spot>& walk, Cells free, bool wins) {
    const Spot here = walk.back();
    const int made = static_cast<int>(walk.size()) - 1;
    const auto can_reach = [&](Spot target, int step) {
      return step - made >= here.distance_to(target) &&
             (step - made - here.distance_to(target)) % 2 == 0;
    };
    const bool is_inside = cell_ && size_.holds(*cell_);
    if (--fuel_ < 0 ||
        (cell_ && made <= sample.steps_made && !can_reach(*cell_, sample.steps_made)))
      return false;
    if (!wins && made + (is_inside ? 0 : 1) >= sample.steps_made) return true;
    if (wins && (!can_reach(sample.goal, sample.steps) ||
                 (sample.next && made == sample.steps_made + 1 && here != sample.next)))
      return false;
    if (here == sample.goal) return wins && made == sample.steps;
    const int first = random_.below(4);
    for (int turn = 0; turn < 4; ++turn) {
      const Spot next = here + kMoves[(first + turn) % 4];
      if (!size_.holds(next) || (free & bit_of(next)) == 0) continue;
      walk.push_back(next);
      if (lay(sample, walk, free & ~bit_of(next), wins)) return true;
      walk.pop_back();
    }
    return false;
  }

  /// Counts the winning paths that make the failing move, and their rivals, which do not.
  struct Paths {
    int failing = 0;
    int rivals = 0;
    int fuel = kStepsToCountRivals;
  };

  void count_paths(const Sample& sample, Spot here, int made, Cells free, bool has_failed,
                   Paths& paths) const {
    if (here == sample.goal || made == sample.steps) {
      if (here == sample.goal && made == sample.steps)
        ++(has_failed ? paths.failing : paths.rivals);
      return;
    }
    Cells reach = bit_of(here);
    for (Cells before = 0; reach != std::exchange(before, reach);)
      reach |= (reach << 1 | reach >> 1 | reach << 8 | reach >> 8) & free;
    if ((reach & bit_of(sample.goal)) == 0 || std::popcount(reach) <= sample.steps - made) return;
    for (const Spot move : kMoves) {
      const Spot next = here + move;
      if (size_.holds(next) && (free & bit_of(next)) != 0 && paths.rivals <= kMostRivals &&
          --paths.fuel > 0)
        count_paths(
            sample, next, made + 1, free & ~bit_of(next),
            has_failed || (made == sample.steps_made && here == cell_ && next == sample.next),
            paths);
    }
  }

  int rivals_in(const Sample& sample, Cells open) const {
    Paths paths;
    count_paths(sample, sample.origin, 0, open & ~bit_of(sample.origin), false, paths);
    return paths.failing > 0 && paths.fuel > 0 ? paths.rivals : kMostRivals + 1;
  }

  /// Moves one wall at a time, until every winning path needs the move that the search misses.
  Cells with_fewer_rivals(const Sample& sample, Cells open) {
    int rivals = rivals_in(sample, open);
    if (rivals == 0 || rivals > kMostRivals || ++climbs_ > kMostClimbs)
      return rivals == 0 ? open : 0;
    const Cells fixed = must_be_open_ | must_be_wall_ | bit_of(sample.origin) | bit_of(sample.goal);
    for (int moves = 0, draws = 0;
         rivals > 0 && moves < kMovesOfAClimb && draws < 20 * kMovesOfAClimb; ++draws) {
      const Spot one = random_.pick(cells_);
      const Spot other = random_.pick(cells_);
      const Cells both = bit_of(one) | bit_of(other);
      if ((both & fixed) != 0 || std::popcount(both & open) != 1 || one == other ||
          one.distance_to(other) % 2 != 0)
        continue;
      ++moves;
      if (const int now = rivals_in(sample, open ^ both); now <= rivals)
        std::tie(rivals, open) = std::pair(now, open ^ both);
    }
    return rivals == 0 ? open : 0;
  }

  void add_around(Bdd::Point point, const Sample& sample, const std::vector<Spot>& walk,
                  bool wins) {
    Cells open = 0;
    Cells visited = 0;
    for (std::size_t step = 0; step < walk.size(); ++step) {
      open |= bit_of(walk[step]);
      if (cell_ && step < static_cast<std::size_t>(sample.steps_made))
        visited |= bit_of(walk[step]);
    }
    if (wins && sample.next) open = with_fewer_rivals(sample, open | must_be_open_);
    if (open == 0) return;
    const int percent_open = sample.next ? 0 : random_.one_of({0, 0, 30, 70, 100});
    for (const Spot each : cells_) {
      const bool is_open = (open & bit_of(each)) != 0 || random_.percent(percent_open);
      maze_.put_cell(point, each,
                     each == sample.origin ? ends_[0]
                     : each == sample.goal ? ends_[1]
                     : is_open             ? '.'
                                           : 'X',
                     (visited & bit_of(each)) != 0);
    }
    add(failing_.point_near(std::move(point)));
  }

  void add(const Bdd::Point& point) {
    std::string text = std::to_string(size_.rows) + " " + std::to_string(size_.cols) + " " +
                       std::to_string(maze_.steps().at(point).number());
    for (const Spot each : cells_)
      (text += each.col == 0 ? "\n" : "") += maze_.symbol_at(point, each);
    found_.insert(text + "\n");
  }

  Bdd failing_;
  const SymbolicMaze& maze_;
  Size size_;
  std::vector<Spot> cells_;
  std::optional<Spot> cell_;
  /// The letters of the origin and of the goal.
  std::string_view ends_;
  Cells must_be_open_ = 0;
  Cells must_be_wall_ = 0;
  Random random_{0};
  int fuel_ = 0;
  int climbs_ = 0;
  std::set<std::string> found_;
};

}  // namespace

std::set<std::string> mazes_within(Bdd failing, const SymbolicMaze& maze, std::optional<Spot> cell,
                                   bool searches_from_door) {
  return WitnessSearch(failing, maze, cell, searches_from_door).mazes();
}

}  // namespace tempter::prover
