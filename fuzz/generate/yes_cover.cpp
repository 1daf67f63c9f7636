// A greedy covering array. Any number of walls fits beside a path, up to the cells that it leaves
// free. So the wall count is held as a set of bits, and each open maze is weighed with all its wall
// counts at once.
#include "fuzz/generate/yes_cover.h"

#include <algorithm>

#include "fuzz/generate/shapes.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"

namespace tempter {
namespace {

/// From this many open cells and steps, the tree of walks has tens of thousands of nodes.
constexpr int kCellsOfALongWalk = 27;
constexpr int kStepsOfALongWalk = 15;

/// All but the wall count.
using Quantities = std::array<std::uint8_t, 8>;
constexpr Quantities kRanges{limits::kMaxCells,     limits::kMaxCells, 2 * limits::kMaxSide,
                             limits::kMaxCells / 2, limits::kMaxSide,  limits::kMaxSide,
                             limits::kMaxSide,      limits::kMaxSide};

Quantities quantities_of(const Maze& maze) {
  const int straight = distance(maze.start(), maze.door());
  const std::array values{(maze.rows() - 1) * limits::kMaxSide + maze.cols() - 1,
                          maze.steps(),
                          straight,
                          (maze.steps() - straight) / 2,
                          maze.start().row,
                          maze.start().col,
                          maze.door().row,
                          maze.door().col};
  Quantities packed;
  std::ranges::copy(values, packed.begin());
  return packed;
}

/// The combinations of `Strength` values that some case already has.
template <int Strength>
class Combinations {
 public:
  Combinations() {
    std::size_t slots = 0;
    for (unsigned set = 0; set < 1U << kRanges.size(); ++set) {
      const int members = std::popcount(set);
      if (members != Strength && members != Strength - 1) continue;
      Group group{.first_slot = slots, .has_walls = members < Strength};
      std::size_t stride = 1;
      for (unsigned rest = set, index = 0; rest != 0; rest &= rest - 1, ++index) {
        group.members[index] = std::countr_zero(rest);
        group.strides[index] = std::exchange(stride, stride * kRanges[std::countr_zero(rest)]);
      }
      slots += stride;
      groups_.push_back(group);
    }
    seen_.resize(slots);
  }

  /// The wall count among `allowed` that adds most combinations, if it adds at least `least`.
  std::optional<int> best_walls(const Quantities& values, std::uint64_t allowed, int least) const {
    std::array<int, limits::kMaxCells> gains{};
    int gain_of_any = 0;
    for (const Group& group : groups_) {
      const std::uint64_t seen = seen_[group.slot(values)];
      if (!group.has_walls) gain_of_any += seen == 0 ? 1 : 0;
      for (std::uint64_t unseen = group.has_walls ? allowed & ~seen : 0; unseen != 0;
           unseen &= unseen - 1) {
        ++gains[std::countr_zero(unseen)];
      }
    }
    int best = std::bit_width(allowed) - 1;  // of equals the most walls, which are quickest
    for (int walls = best; walls >= std::countr_zero(allowed); --walls) {
      if (gains[walls] > gains[best]) best = walls;
    }
    return gain_of_any + gains[best] >= least ? std::optional(best) : std::nullopt;
  }

  void add(const Maze& maze) {
    const Quantities values = quantities_of(maze);
    for (const Group& group : groups_) {
      seen_[group.slot(values)] |= std::uint64_t{1} << maze.wall_count();
    }
  }

 private:
  struct Group {
    std::array<int, Strength> members{};
    std::array<std::size_t, Strength> strides{};
    std::size_t first_slot = 0;
    bool has_walls = false;

    std::size_t slot(const Quantities& values) const {
      std::size_t slot = first_slot;
      for (int index = 0; index < Strength; ++index)
        slot += strides[index] * values[members[index]];
      return slot;
    }
  };

  std::vector<Group> groups_;
  std::vector<std::uint64_t> seen_;
};

/// The wall counts with which `open` stays YES and is a long walk, or is none.
std::uint64_t wall_counts_of(const Maze& open, bool long_walks) {
  const std::uint64_t feasible = (std::uint64_t{1} << (open.cells() - open.steps())) - 1;
  const std::uint64_t roomy = is_long_walk(open.cells(), open.steps())
                                  ? (std::uint64_t{2} << (open.cells() - kCellsOfALongWalk)) - 1
                                  : 0;
  return feasible & (long_walks ? roomy : ~roomy);
}

template <int Strength>
Cases complete(Combinations<Strength>& combinations, const Cases& open_mazes, bool long_walks,
               Random& random) {
  Cases added;
  // Cases that add much go first, which halves their number.
  for (const int least : {2 * Strength, Strength, 1}) {
    for (const Maze& open : open_mazes) {
      const std::uint64_t allowed = wall_counts_of(open, long_walks);
      if (allowed == 0) continue;
      if (const auto walls = combinations.best_walls(quantities_of(open), allowed, least)) {
        combinations.add(added.emplace_back(with_walls_beside_a_path(random, open, *walls)));
      }
    }
  }
  return added;
}

}  // namespace

bool is_long_walk(int open_cells, int steps) {
  return open_cells >= kCellsOfALongWalk && steps >= kStepsOfALongWalk;
}

Cases open_yes_cases(int max_side) {
  Cases cases;
  for (int rows = limits::kMinLegalSide; rows <= max_side; ++rows) {
    for (int cols = limits::kMinLegalSide; cols <= max_side; ++cols) {
      const Maze grid(rows, cols, 1, {0, 0}, {0, 1});
      for (int start = 0; start < grid.cells(); ++start) {
        for (int door = 0; door < start; ++door) {
          const Maze open = grid.with_ends(cell_at(grid, start), cell_at(grid, door));
          for (LengthSet rest = reference().lengths(open); rest != 0; rest &= rest - 1) {
            cases.push_back(open.with_steps(std::countr_zero(rest)));
            cases.push_back(cases.back().with_ends(open.door(), open.start()));
          }
        }
      }
    }
  }
  return cases;
}

Maze with_walls_beside_a_path(Random& random, const Maze& open, int walls) {
  // Solved in a random orientation, or the paths would all lean the same way.
  const int flips = random.below(4);
  const Maze flipped = transformed(open, flips);
  reference().solve(flipped);
  const std::uint64_t beside = all_cells(flipped) & ~cells_of(reference().path());
  return transformed(flipped.with_walls(random_subset(random, beside, walls)), flips);
}

YesCover cover_yes_cases(Random& random, int max_side) {
  Cases open_mazes = open_yes_cases(max_side);
  random.shuffle(open_mazes);
  Combinations<2> pairs;
  Combinations<3> triples;
  YesCover cover;
  cover.short_walks = complete(triples, open_mazes, false, random);
  for (const Maze& maze : cover.short_walks) pairs.add(maze);
  cover.long_pairs = complete(pairs, open_mazes, true, random);
  for (const Maze& maze : cover.long_pairs) triples.add(maze);
  cover.long_triples = complete(triples, open_mazes, true, random);
  random.shuffle(cover.short_walks);
  return cover;
}

}  // namespace tempter
