#include "fuzz/generate/slow_search.h"

#include "fuzz/generate/families.h"
#include "fuzz/generate/mutator.h"

namespace tempter {
namespace {

/// Enough to spare a costly program its repeats, and a bound on memory for a quick one.
constexpr std::size_t kMostRemembered = 100'000;

std::uint64_t fingerprint(const Maze& maze) {
  std::uint64_t hash = maze.walls();
  for (const int part : {maze.rows(), maze.cols(), maze.steps(), maze.start().row, maze.start().col,
                         maze.door().row, maze.door().col}) {
    hash = (hash ^ (hash >> 29)) * 0x9E3779B97F4A7C15 + part;
  }
  return hash;
}

}  // namespace

Maze SlowSearch::propose(Random& random) const {
  const int ticket = random.below(100);
  if (ticket < 10 || costliest_.empty()) {
    return generate(&family_named("slow"), 1, random, max_side_)[0];
  }
  if (ticket < 25) return generate(nullptr, 1, random, max_side_)[0];
  Mutator mutator(random, max_side_);
  if (ticket < 60) return mutator.mutate(slowest_.maze);
  return mutator.mutate(
      std::next(costliest_.begin(), random.below(costliest_.size()))->second.maze);
}

void SlowSearch::record(const Maze& maze, std::uint64_t work) {
  if (tried_.size() == kMostRemembered) tried_.clear();
  tried_.insert(fingerprint(maze));
  MazeWithWork& champion = costliest_[{maze.rows(), maze.cols(), maze.wall_count()}];
  if (work >= champion.work) champion = {maze, work};
  if (work > slowest_.work) slowest_ = {maze, work};
}

bool SlowSearch::has_tried(const Maze& maze) const { return tried_.contains(fingerprint(maze)); }

}  // namespace tempter
