#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "judge/fork_server/protocol.h"

namespace tempter {

/// Turns a submission's trace into libFuzzer's extra counters.
class HuntFeedback {
 public:
  HuntFeedback() { closest_.fill(UINT32_MAX); }

  /// True if the run entered a new block, or came nearer than any before to meeting a condition.
  /// The comparisons of a run that was cut short are left out, which keeps slow inputs rare.
  bool absorb(const fork_server::Trace& trace, bool finished);

  /// libFuzzer's own counters stop at 128, so work gets a logarithmic scale.
  static void absorb_work(std::uint64_t work);

  /// The small constants that the program compares with.
  const std::vector<int>& hints() const { return hints_; }

 private:
  bool absorb_comparisons(const fork_server::Trace& trace);

  std::bitset<fork_server::kBlockSlots> entered_;
  std::array<std::uint32_t, fork_server::kComparisonSlots> closest_{};
  std::array<std::uint32_t, fork_server::kComparisonSlots> most_equalities_{};
  std::vector<int> hints_;
};

}  // namespace tempter
