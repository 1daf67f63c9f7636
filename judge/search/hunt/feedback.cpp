#include "judge/search/hunt/feedback.h"

#include <algorithm>
#include <bit>

namespace tempter {
namespace {

constexpr int kLargestGapScale = 7;
/// A comparison that runs more often than this is part of a loop, where it holds by chance.
constexpr std::uint32_t kTimesOfAGuard = 2;

}  // namespace

HuntFeedback::Gain HuntFeedback::absorb(const fork_server::Trace& trace, bool finished) {
  Gain gain;
  const std::uint8_t* const end = std::end(trace.blocks);
  for (const std::uint8_t* block = std::find(trace.blocks, end, 1); block != end;
       block = std::find(block + 1, end, 1)) {
    gain.got_further = gain.got_further || !entered_[block - trace.blocks];
    entered_.set(block - trace.blocks);
  }
  for (std::size_t slot = 0; finished && slot < fork_server::kComparisonSlots; ++slot) {
    if (trace.comparisons[slot].times > 0) absorb_comparison(slot, trace.comparisons[slot], gain);
  }
  gain.is_new = gain.is_new || gain.got_further;
  return gain;
}

void HuntFeedback::absorb_comparison(std::size_t slot, const fork_server::Comparison& comparison,
                                     Gain& gain) {
  const auto [times, gap, constant, equalities] = comparison;
  const std::uint64_t scale = std::uint64_t{1}
                              << std::min<int>(std::bit_width(gap), kLargestGapScale);
  if ((gap_scales_[slot] & scale) == 0) gain.is_new = true;
  gap_scales_[slot] |= scale;

  // Conditions joined by & make no blocks. Only the number that hold at once shows progress.
  if (equalities > most_equalities_[slot]) gain.got_further = true;
  most_equalities_[slot] = std::max(most_equalities_[slot], equalities);

  if (times > kTimesOfAGuard) return;
  if (gap < closest_[slot]) gain.got_further = true;
  closest_[slot] = std::min(closest_[slot], gap);
  const auto hint = static_cast<int>(constant);
  if (std::ranges::count(hints_, hint) == 0) hints_.push_back(hint);
}

}  // namespace tempter
