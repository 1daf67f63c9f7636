#include "problems/bone/hunt_target/hunt_feedback.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "solvers/limits.h"

namespace tempter {
namespace {

constexpr int kGapScales = 8;
constexpr std::uint32_t kMostEqualities = 15;
constexpr int kStepsPerDoubling = 16;
/// A comparison that runs more often than this is part of a loop, where it holds by chance.
constexpr std::uint32_t kTimesOfAGuard = 2;

struct HuntCounters {
  std::uint8_t blocks[fork_server::kBlockSlots];
  std::uint8_t gaps[fork_server::kComparisonSlots][kGapScales];
  std::uint8_t equalities[fork_server::kComparisonSlots][kMostEqualities + 1];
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
  for (std::size_t slot = 0; slot < fork_server::kComparisonSlots; ++slot) {
    const auto [times, gap, constant, equalities] = trace.comparisons[slot];
    if (times == 0) continue;
    hunt_counters.gaps[slot][std::min<int>(std::bit_width(gap), kGapScales - 1)] = 1;
    // Conditions joined by & make no blocks. Only the number that hold at once shows progress.
    hunt_counters.equalities[slot][std::min(equalities, kMostEqualities)] = 1;
    is_nearer = is_nearer || equalities > most_equalities_[slot];
    most_equalities_[slot] = std::max(most_equalities_[slot], equalities);
    if (times > kTimesOfAGuard) continue;
    is_nearer = is_nearer || gap < closest_[slot];
    closest_[slot] = std::min(closest_[slot], gap);
    if (constant <= limits::kMaxCells && std::ranges::count(hints_, constant) == 0) {
      hints_.push_back(static_cast<int>(constant));
    }
  }
  return is_nearer;
}

void HuntFeedback::absorb_work(std::uint64_t work) {
  const double doublings = std::log2(static_cast<double>(work) + 1);
  hunt_counters.work[static_cast<int>(kStepsPerDoubling * doublings)] = 1;
}

}  // namespace tempter
