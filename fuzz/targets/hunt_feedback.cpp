#include "fuzz/targets/hunt_feedback.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "solvers/limits.h"

namespace tempter {
namespace {

constexpr int kGapScales = 8;
constexpr std::size_t kMostEqualities = 127;
constexpr int kStepsPerDoubling = 16;
/// A comparison that runs more often than this is part of a loop, where it holds by chance.
constexpr std::uint32_t kTimesOfAGuard = 2;

struct HuntCounters {
  std::uint8_t blocks[fork_server::kBlockSlots];
  std::uint8_t gaps[fork_server::kComparisonSlots][kGapScales];
  std::uint8_t equalities[kMostEqualities + 1];
  std::uint8_t work[64 * kStepsPerDoubling + 1];
};
__attribute__((section("__libfuzzer_extra_counters"), used)) HuntCounters hunt_counters;

}  // namespace

bool HuntFeedback::absorb(const fork_server::Trace& trace, bool finished) {
  bool is_new = false;
  for (std::size_t slot = 0; slot < fork_server::kBlockSlots; ++slot) {
    if (trace.blocks[slot] == 0) continue;
    hunt_counters.blocks[slot] = 1;
    is_new = is_new || !entered_[slot];
    entered_.set(slot);
  }
  return (finished && absorb_comparisons(trace)) || is_new;
}

bool HuntFeedback::absorb_comparisons(const fork_server::Trace& trace) {
  bool is_nearer = false;
  // Conditions joined by & make no blocks. Only the number that hold at once shows progress.
  std::size_t equalities = 0;
  for (std::size_t slot = 0; slot < fork_server::kComparisonSlots; ++slot) {
    const auto [times, gap, constant] = trace.comparisons[slot];
    if (times == 0) continue;
    hunt_counters.gaps[slot][std::min<int>(std::bit_width(gap), kGapScales - 1)] = 1;
    if (times > kTimesOfAGuard) continue;
    if (gap == 0) ++equalities;
    is_nearer = is_nearer || gap < closest_[slot];
    closest_[slot] = std::min(closest_[slot], gap);
    if (constant <= limits::kMaxCells && std::ranges::count(hints_, constant) == 0) {
      hints_.push_back(static_cast<int>(constant));
    }
  }
  hunt_counters.equalities[std::min(equalities, kMostEqualities)] = 1;
  is_nearer = is_nearer || equalities > most_equalities_;
  most_equalities_ = std::max(most_equalities_, equalities);
  return is_nearer;
}

void HuntFeedback::absorb_work(std::uint64_t work) {
  const double doublings = std::log2(static_cast<double>(work) + 1);
  hunt_counters.work[static_cast<int>(kStepsPerDoubling * doublings)] = 1;
}

}  // namespace tempter
