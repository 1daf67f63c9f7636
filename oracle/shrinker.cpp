#include "oracle/shrinker.h"

#include <algorithm>

#include "base/interrupt.h"
#include "oracle/geometry.h"
#include "oracle/shrink_moves.h"
#include "oracle/small_mazes.h"

namespace tempter {
namespace {

/// A sequence that stays longer than this fails for its length. Editing its cases one by one would
/// cost thousands of runs and teach nothing.
constexpr std::size_t kShortSequence = 32;

template <class Sequence, class Predicate>
void drop_elements(Sequence& best, const Predicate& still_fails) {
  const auto accept_without = [&](std::size_t first, std::size_t count) {
    throw_if_interrupted();
    Sequence candidate = best;
    const auto begin = candidate.begin() + static_cast<std::ptrdiff_t>(first);
    candidate.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
    if (candidate.empty() || !still_fails(candidate)) return false;
    best = std::move(candidate);
    return true;
  };
  // Bisect for the first case that fails: it usually fails alone, or after its neighbour.
  for (std::size_t passing = 0; passing + 1 < best.size();) {
    const std::size_t keep = (passing + best.size()) / 2;
    if (!accept_without(keep, best.size() - keep)) passing = keep;
  }
  for (const std::size_t keep : {1, 2}) {
    if (best.size() > keep) accept_without(0, best.size() - keep);
  }
  for (std::size_t chunk = best.size() / 2; chunk > 0; chunk /= 2) {
    if (best.size() / chunk > kShortSequence) break;
    for (std::size_t first = 0; first + chunk <= best.size();) {
      if (!accept_without(first, chunk)) first += chunk;
    }
  }
}

class Shrinker {
 public:
  Shrinker(Cases failing, const StillFails& still_fails)
      : best_(std::move(failing)), still_fails_(still_fails) {}

  Cases run(int exhaustive_cells) {
    for (Cases before; before != best_;) {
      before = best_;
      drop_elements(best_, still_fails_);
      replace_lead_up();
      simplify_cases();
    }
    try_every_small_maze(exhaustive_cells, std::nullopt);
    if (best_.size() != 2) return best_;
    // Each of a pair holds the other in place, where no single edit keeps the failure.
    for (const std::size_t index : {1, 0}) {
      try_every_small_maze(exhaustive_cells, index);
      simplify_cases();
    }
    return best_;
  }

 private:
  bool accept(const Cases& candidate) {
    throw_if_interrupted();
    if (!still_fails_(candidate)) return false;
    best_ = candidate;
    return true;
  }

  /// What several earlier cases build up, one extreme case often leaves behind alone.
  void replace_lead_up() {
    constexpr int kSide = limits::kMaxLegalSide;
    const Maze open(kSide, kSide, 1, {0, 0}, {0, 1});
    for (const Maze& first : {open, open.with_walls(floor_cells(open))}) {
      if (best_.size() > 2) accept({first, best_.back()});
    }
  }

  void simplify_cases() {
    if (best_.size() > kShortSequence) {
      Cases plain(best_.size(), Maze());
      plain.back() = best_.back();
      if (plain != best_) accept(plain);
    }
    const std::size_t first = best_.size() > kShortSequence ? best_.size() - 1 : 0;
    for (std::size_t index = best_.size(); index-- > first;) {
      while (simplify_case(index)) {
      }
    }
  }

  bool simplify_case(std::size_t index) {
    Cases candidate = best_;
    Cases moves = smaller_mazes(best_[index]);
    if (size_of(Maze()) < size_of(best_[index])) moves.insert(moves.begin(), Maze());
    return std::ranges::any_of(moves, [&](const Maze& smaller) {
      candidate[index] = smaller;
      return accept(candidate);
    });
  }

  /// In place of the case at `index`, or with none in place of the whole input.
  void try_every_small_maze(int max_cells, std::optional<std::size_t> index) {
    const Maze current = best_[index.value_or(best_.size() - 1)];
    Cases candidate = index ? best_ : Cases(1);
    for (const MazesOfSize& size : sizes_up_to(std::min(max_cells, current.cells()))) {
      for (const Maze& maze : cases_that_matter(size)) {
        const Maze& to_beat = best_[index.value_or(0)];
        if (candidate.size() == best_.size() && size_of(maze) >= size_of(to_beat)) break;
        candidate[index.value_or(0)] = maze;
        if (accept(candidate)) break;
      }
    }
  }

  Cases best_;
  const StillFails& still_fails_;
};

}  // namespace

Cases shrink(Cases failing, const StillFails& still_fails, int exhaustive_cells) {
  return Shrinker(std::move(failing), still_fails).run(exhaustive_cells);
}

std::string shrink_bytes(std::string failing,
                         const std::function<bool(const std::string&)>& still_fails) {
  drop_elements(failing, still_fails);
  return failing;
}

}  // namespace tempter
